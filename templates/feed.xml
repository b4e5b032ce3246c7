{{%AUTOESCAPE context="XML"}}
<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{{SITE_URL}}/">
  <id>{{SITE_URL}}{{ID}}</id>
  <title>{{PAGE_TITLE}}</title>
  <link href="{{SITE_URL}}{{PAGE_PATH}}"/>
  <link rel="self" href="{{SITE_URL}}{{HERE}}"/>
  <updated>{{UPDATED}}</updated>
  <author><name>{{SITE}}</name></author>
  {{#ENTRIES}}
  <entry>
    <id>{{SITE_URL}}{{ID}}</id>
    <title>{{TITLE}}</title>
    <link href="{{SITE_URL}}{{LINK}}"/>
    {{#FILES}}<link rel="enclosure" type="{{TYPE}}" length="{{BYTES}}" href="{{SITE_URL}}{{FILE_PATH}}"/>{{/FILES}}
    <updated>{{UPDATED}}</updated>
    <content type="html">{{HTML}}</content>
  </entry>
  {{/ENTRIES}}
</feed>
