# A DocBook book with puzzles, as HTML, with no Java. Debian has the stylesheets in docbook-xsl-ns.
DOCBOOK = /usr/share/xml/docbook/stylesheet/docbook-xsl-ns

.DELETE_ON_ERROR:

book.html: embedded.xml
	gridpress saxon -s:$< -o:$@ --depfile $@.d -catalog:$(DOCBOOK)/catalog.xml \
		-xsl:http://cdn.docbook.org/release/xsl/current/html/docbook.xsl

embedded.xml: book.xml
	gridpress $< --to embed --show both -o $@

-include book.html.d
