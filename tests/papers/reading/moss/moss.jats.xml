<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Publishing DTD v1.1 20151215//EN" "JATS-journalpublishing1.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.1234/moss.1</article-id>
      <title-group><article-title>How <italic>moss</italic> cools a roof<xref ref-type="fn" rid="n1">*</xref></article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Author</surname><given-names>First</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Writer</surname><given-names>Second</given-names></name></contrib>
        <contrib contrib-type="editor"><name><surname>Editor</surname><given-names>The</given-names></name></contrib>
      </contrib-group>
      <pub-date pub-type="epub"><year>2020</year></pub-date>
      <abstract abstract-type="author-highlights"><title>Highlights</title><p><list>
        <list-item><label>•</label><p>Moss cools a roof by 4.5 °C.</p></list-item>
        <list-item><label>•</label><p>Shade matters more than water.</p></list-item>
      </list></p></abstract>
      <abstract abstract-type="summary"><title>Author summary</title><p>This summary for lay readers is longer than the abstract, and it must never be taken for it by the reader.</p></abstract>
      <abstract><p>We grew moss on the roof of a café. It cooled the roof by 4.5 °C.</p></abstract>
      <kwd-group><kwd>moss</kwd><kwd>green roofs</kwd></kwd-group>
    </article-meta>
  </front>
  <body>
    <sec><label>1</label><title>Introduction</title>
      <p>Roofs heat the cities that they cover <xref ref-type="bibr" rid="r1">[1]</xref>. Unlike <italic>E. coli</italic>, moss can be seen from the street (<xref ref-type="fig" rid="f1">Fig. 2</xref>)<fig id="f1"><caption><p>A mossy roof.</p></caption></fig>.</p>
    </sec>
    <sec><label>2</label><title>Methods</title>
      <sec><label>2.1</label><title>Roofs</title>
        <p>We followed Example et al. <xref ref-type="bibr" rid="r2">[2]</xref> and measured the temperature of each roof at noon.</p>
        <table-wrap><table><tr><td>Roof</td></tr></table></table-wrap>
      </sec>
    </sec>
    <sec><label>3</label><title>Conclusions</title><p>Shade matters more than water.</p></sec>
    <sec><title>Acknowledgements</title><p>We thank the owner of the roof.</p></sec>
  </body>
  <back>
    <ref-list>
      <ref id="r1"><label>1</label><element-citation><person-group person-group-type="author"><name><surname>Sample</surname><given-names>A</given-names></name></person-group><article-title>The heat of cities</article-title><source>Roofs</source><year>2001</year><fpage>1</fpage><lpage>9</lpage></element-citation></ref>
      <ref id="r2"><label>2</label><mixed-citation>Example B, Model C. How to measure roofs. Roofs. 2002;2:10.</mixed-citation></ref>
    </ref-list>
  </back>
  <sub-article><front-stub/><body><p>A review of the paper.</p></body></sub-article>
</article>
