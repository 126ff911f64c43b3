<xsl:transform version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xsl:output method="adaptive"/>
  <xsl:param name="text" as="xs:string"/>
  <xsl:variable name="noon" select="xs:dateTime('2026-07-01T12:00:00.5+02:00')"/>
  <xsl:template match="/">
    <xsl:for-each select="
      parse-json#1, parse-json(?, map{'liberal': true(), 'escape': true()}), json-to-xml#1, parse-xml-fragment#1, parse-ietf-date#1,
      format-dateTime($noon, ?), format-number(-1234.5678, ?), format-integer(1204, ?), compare('ä', 'b', ?), resolve-uri(?, 'file:/a/b'),
      analyze-string('ab 12&#10;é', ?), replace('ab', '(a)|b', ?), xs:hexBinary#1, xs:base64Binary#1, xs:decimal#1, xs:gYearMonth#1,
      function($moment) { xs:dateTime($moment) - $noon, format-dateTime(xs:dateTime($moment), '[F] [W] [ZN]', (), (), 'Asia/Tokyo') },
      function($length) { $noon + xs:dayTimeDuration($length) }, function($length) { $noon - xs:yearMonthDuration($length) },
      function($words) { sort(tokenize($words), 'http://www.w3.org/2013/collation/UCA?numeric=yes;lang=' || substring($words, 1, 2)) }">
      <xsl:try select=".($text)"><xsl:catch/></xsl:try>
    </xsl:for-each>
  </xsl:template>
</xsl:transform>
