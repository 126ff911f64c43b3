<?xml version="1.0" encoding="UTF-8"?>
<!-- A page from gridpress's XML result. Put your own markup in place of this. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8"/>

  <xsl:param name="title" select="'Sudoku'"/>
  <!-- With a file for each puzzle, gridpress sets these to the addresses of those pages. -->
  <xsl:param name="previous"/>
  <xsl:param name="index"/>
  <xsl:param name="next"/>

  <xsl:template match="/gridpress">
    <html>
      <head>
        <title><xsl:value-of select="$title"/></title>
        <style>
          table { border-collapse: collapse; border: 2px solid; }
          td { width: 2em; height: 2em; border: 1px solid #aaa; text-align: center; }
          td:nth-child(3n) { border-right: 2px solid; }
          tr:nth-child(3n) { border-bottom: 2px solid; }
          .given { font-weight: bold; }
          nav a { margin-right: 1em; }
        </style>
      </head>
      <body>
        <xsl:apply-templates select="puzzle"/>
        <nav>
          <xsl:if test="$previous"><a rel="prev" href="{$previous}">Previous</a></xsl:if>
          <xsl:if test="$index"><a href="{$index}">All puzzles</a></xsl:if>
          <xsl:if test="$next"><a rel="next" href="{$next}">Next</a></xsl:if>
        </nav>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="puzzle">
    <xsl:for-each select="name"><h2><xsl:value-of select="."/></h2></xsl:for-each>
    <table><xsl:apply-templates select="grid/row"/></table>
  </xsl:template>

  <xsl:template match="row">
    <tr><xsl:apply-templates select="cell"/></tr>
  </xsl:template>

  <xsl:template match="cell">
    <td>
      <xsl:if test="@given = 'true'"><xsl:attribute name="class">given</xsl:attribute></xsl:if>
      <xsl:value-of select="."/>
    </td>
  </xsl:template>
</xsl:stylesheet>
