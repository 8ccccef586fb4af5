<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title level="a" type="main">How moss cools a roof</title></titleStmt>
      <sourceDesc><biblStruct>
        <analytic>
          <author><persName><forename type="first">First</forename><surname>Author</surname></persName></author>
          <author><persName><forename type="first">Second</forename><surname>Writer</surname></persName></author>
        </analytic>
        <monogr><title level="j">Journal of Examples</title><imprint><date type="published" when="2020-05-01"/></imprint></monogr>
        <idno type="DOI">10.1234/moss.1</idno>
      </biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc>
      <textClass><keywords><term>moss</term><term>green roofs</term></keywords></textClass>
      <abstract>
        <div><head>Highlights</head><p>• Moss cools a roof by 4.5 °C. • Shade matters more than water.</p></div>
        <div><p><s>We grew moss on the roof of a café.</s><s>It cooled the roof by 4.5 °C.</s></p></div>
      </abstract>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
      <div><head n="1">Introduction</head><p>Roofs heat the cities that they cover <ref type="bibr" target="#b0">[1]</ref>.</p></div>
      <div><p>Unlike E. coli, moss can be seen from the street (Fig. <ref type="figure">2</ref>).</p><formula>y = 2x<label>(1)</label></formula></div>
      <div><head n="2">Methods</head></div>
      <div><head n="2.1">Roofs</head><p>We followed Example et al. <ref type="bibr" target="#b1">[2]</ref> and measured the temperature of each roof at noon.</p></div>
      <div><head n="3">Conclusions</head><p>Shade matters more than water.</p></div>
      <figure><head>Fig. 2</head><figDesc>A mossy roof.</figDesc></figure>
      <note place="foot">A footnote.</note>
    </body>
    <back>
      <div type="acknowledgement"><div><head>Acknowledgements</head><p>We thank the owner of the roof.</p></div></div>
      <div type="references"><listBibl>
        <biblStruct xml:id="b0"><analytic><title>The heat of cities</title><author><persName><forename>A</forename><surname>Sample</surname></persName></author></analytic><monogr><imprint><date type="published" when="2001"/></imprint></monogr></biblStruct>
        <biblStruct xml:id="b1"><analytic><title>How to measure roofs</title><author><persName><forename>B</forename><surname>Example</surname></persName></author></analytic><monogr><imprint><date type="published" when="2002"/></imprint></monogr></biblStruct>
      </listBibl></div>
    </back>
  </text>
</TEI>
