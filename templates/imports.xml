<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
{%- for href in hrefs %}
<xsl:import href="{{ href }}"/>
{%- endfor %}
</xsl:stylesheet>
