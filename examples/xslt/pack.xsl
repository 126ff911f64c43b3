<?xml version="1.0" encoding="UTF-8"?>
<!-- Any input, written back as a level pack in an app's own vocabulary. -->
<xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="xml" indent="yes"/>

  <xsl:template match="/gridpress">
    <levels count="{count(puzzle[@status = 'unique'])}">
      <xsl:for-each select="puzzle[@status = 'unique']">
        <level id="{position()}">
          <xsl:for-each select="name"><xsl:attribute name="title" select="."/></xsl:for-each>
          <xsl:copy-of select="@grade, @rules, @regions"/>
          <puzzle><xsl:value-of select="translate(givens, '.', '0')"/></puzzle>
          <answer><xsl:value-of select="solution"/></answer>
        </level>
      </xsl:for-each>
    </levels>
  </xsl:template>
</xsl:stylesheet>
