<xocs:doc xmlns:xocs="http://www.elsevier.com/xml/xocs/dtd" xmlns="http://www.elsevier.com/xml/ja/dtd" xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:sb="http://www.elsevier.com/xml/common/struct-bib/dtd">
  <xocs:meta><xocs:srctitle>Journal of Examples</xocs:srctitle><xocs:cover-date-year>2020</xocs:cover-date-year><ce:title>A special issue</ce:title></xocs:meta>
  <xocs:serial-item><article>
    <item-info><ce:doi>10.1234/moss.1</ce:doi></item-info>
    <ce:floats><ce:figure id="f1"><ce:caption><ce:simple-para>A mossy roof.</ce:simple-para></ce:caption></ce:figure></ce:floats>
    <head>
      <ce:title>How moss cools a roof</ce:title>
      <ce:author-group>
        <ce:author><ce:given-name>First</ce:given-name><ce:surname>Author</ce:surname></ce:author>
        <ce:author><ce:given-name>Second</ce:given-name><ce:surname>Writer</ce:surname></ce:author>
      </ce:author-group>
      <ce:abstract class="graphical"><ce:section-title>Graphical abstract</ce:section-title>
        <ce:abstract-sec><ce:simple-para>A picture of the roof.</ce:simple-para></ce:abstract-sec>
        <ce:abstract-sec><ce:section-title>Highlights</ce:section-title><ce:simple-para>► Moss cools a roof by 4.5<ce:hsp/>°C. ► Shade matters more than water.</ce:simple-para></ce:abstract-sec>
      </ce:abstract>
      <ce:abstract class="author"><ce:section-title>Abstract</ce:section-title><ce:abstract-sec><ce:simple-para>We grew moss on the roof of a café. It cooled the roof by 4.5<ce:hsp/>°C.</ce:simple-para></ce:abstract-sec></ce:abstract>
      <ce:keywords class="keyword"><ce:keyword><ce:text>moss</ce:text></ce:keyword><ce:keyword><ce:text>green roofs</ce:text></ce:keyword></ce:keywords>
      <ce:keywords class="abr"><ce:keyword><ce:text>GR</ce:text></ce:keyword></ce:keywords>
    </head>
    <body><ce:sections>
      <ce:section><ce:label>1</ce:label><ce:section-title>Introduction</ce:section-title>
        <ce:para>Roofs heat the cities that they cover <ce:cross-ref refid="r1">[1]</ce:cross-ref>.<ce:cross-ref refid="n1"><ce:sup>1</ce:sup></ce:cross-ref><ce:footnote id="n1"><ce:note-para>A footnote.</ce:note-para></ce:footnote> Unlike <ce:italic>E. coli</ce:italic>, moss can be seen from the street (<ce:cross-ref refid="f1">Fig. 2</ce:cross-ref><ce:float-anchor refid="f1"/>).</ce:para>
      </ce:section>
      <ce:section><ce:label>2</ce:label><ce:section-title>Methods</ce:section-title>
        <ce:section><ce:label>2.1</ce:label><ce:section-title>Roofs</ce:section-title>
          <ce:para>We followed Example et al. <ce:cross-ref refid="r2">[2]</ce:cross-ref> and measured the temperature of each roof at noon.</ce:para>
        </ce:section>
      </ce:section>
      <ce:section><ce:label>3</ce:label><ce:section-title>Conclusions</ce:section-title><ce:para>Shade matters more than water.</ce:para></ce:section>
    </ce:sections><ce:acknowledgment><ce:para>We thank the owner of the roof.</ce:para></ce:acknowledgment></body>
    <tail><ce:bibliography>
      <ce:bib-reference id="r1"><ce:label>[1]</ce:label><sb:reference><sb:contribution><sb:authors><sb:author><ce:given-name>A.</ce:given-name><ce:surname>Sample</ce:surname></sb:author></sb:authors><sb:title><sb:maintitle>The heat of cities</sb:maintitle></sb:title></sb:contribution><sb:host><sb:date>2001</sb:date></sb:host></sb:reference></ce:bib-reference>
      <ce:bib-reference id="r2"><ce:label>[2]</ce:label><ce:other-ref><ce:textref>B. Example, C. Model, How to measure roofs, Roofs 2 (2002) 10.</ce:textref></ce:other-ref></ce:bib-reference>
    </ce:bibliography></tail>
  </article></xocs:serial-item>
</xocs:doc>
