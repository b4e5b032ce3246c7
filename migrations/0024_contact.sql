-- How to reach whoever runs the site, as an admin typed it. The contacts page shows it to anyone.
ALTER TABLE site ADD contact text NOT NULL DEFAULT '';
ALTER TABLE site ALTER contact SET STATISTICS 0;
