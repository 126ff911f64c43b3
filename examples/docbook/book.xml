<?xml version="1.0" encoding="UTF-8"?>
<book xmlns="http://docbook.org/ns/docbook" version="5.0">
  <title>Two puzzles</title>
  <chapter>
    <title>To begin with</title>
    <para>Fill each row, column and box with the digits from 1 to 9.</para>
    <programlisting role="sudoku">93....7...159..83..28.739...84.356.....1.2.....184.57...329.14..49..725...2....69</programlisting>
  </chapter>
  <chapter>
    <title>One more</title>
    <programlisting role="sudoku">9..8.251..14.9..28.2...7.6.19...4.....2.3.6.....5...31.5.7...4.34..8.15..814.3..6</programlisting>
  </chapter>
</book>
