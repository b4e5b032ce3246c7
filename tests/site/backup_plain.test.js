// Every test of backups again, in the format that a site keeps when it is upgraded.
await import(`${new URL("backup.test.js", import.meta.url)}?plain`);
