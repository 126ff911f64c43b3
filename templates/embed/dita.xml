{#- A CALS table too, so only the walls are ruled and a dot marks each blank. -#}
{%- let (grid, prefix) = (table.grid, "") -%}
{%- if !table.is_rows_only -%}
<table{% include "embed/kept.xml" %} frame="all" outputclass="sudoku{% if grid.is_solution %} solution{% endif %}{{ grid.rules_in_words() }}">
{%- if table.has_title %}
<title>{{ table.caption }}</title>
{%- endif %}
{% endif -%}
<tgroup{% if table.is_rows_only %}{% include "embed/kept.xml" %}{% endif %} cols="{{ grid.width() }}" align="center">
{%- include "embed/columns.xml" %}
<tbody>
{%- for row in grid.rows() %}
<row>
{%- for cell in row -%}
{%- let classes = cell.classes() -%}
<entry colsep="{{ grid.is_walled(cell, 0, 1) as u8 }}" rowsep="{{ grid.is_walled(cell, 1, 0) as u8 }}"{% if !classes.is_empty() %} outputclass="{{ classes }}"{% endif %}>
{%- if let Some(digit) = cell.digit %}{% if cell.is_given %}<b>{{ digit }}</b>{% else %}{{ digit }}{% endif %}{% else if !cell.is_hole %}·{% endif -%}
</entry>
{%- endfor -%}
</row>
{%- endfor %}
{%- include "embed/listing.xml" %}
</tbody>
</tgroup>
{%- if !table.is_rows_only %}
</table>
{%- endif %}
