{{%AUTOESCAPE context="XML"}}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{SITE_URL}}/mod</id>
  <title>[[title.queue]]</title>
  <link href="{{SITE_URL}}/mod"/>
  <updated>{{UPDATED}}</updated>
  <author><name>[[title.queue]]</name></author>
  {{#MARK}}
  <entry>
    <id>{{SITE_URL}}/mod#{{MARK}}</id>
    <title>[[work_feed.waits]]</title>
    <link href="{{SITE_URL}}/mod#{{MARK}}"/>
    <updated>{{UPDATED}}</updated>
  </entry>
  {{/MARK}}
</feed>
