<?xml version="1.0" encoding="UTF-8"?>
<!-- A site from one run: the output is an index by rating, and each puzzle gets a page beside it.
     Give it one output, even for a folder of inputs: -o site/index.html -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:gp="urn:gridpress" exclude-result-prefixes="gp" expand-text="yes">
  <xsl:import href="page.xsl"/>
  <xsl:param name="index" select="'index.html'"/>

  <xsl:template match="/">
    <html>
      <head><title>{$title}</title></head>
      <body>
        <h1>{$title}</h1>
        <xsl:for-each-group select="gridpress/puzzle" group-by="string(gp:rating(givens, @rules))">
          <xsl:sort select="current-grouping-key()" data-type="number"/>
          <h2>{if (current-grouping-key()) then 'Rated ' || current-grouping-key() else 'Not rated'}</h2>
          <ul><xsl:apply-templates select="current-group()" mode="link"/></ul>
        </xsl:for-each-group>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="puzzle" mode="link">
    <li><a href="{@number}.html">{(name, 'Puzzle ' || @number)[1]}</a></li>
    <xsl:result-document href="{@number}.html">
      <xsl:variable name="alone"><gridpress><xsl:copy-of select="."/></gridpress></xsl:variable>
      <xsl:apply-templates select="$alone/gridpress"/>
    </xsl:result-document>
  </xsl:template>
</xsl:stylesheet>
