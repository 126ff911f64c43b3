{#- CALS has one weight of rule, so only the walls are ruled and a dot marks each blank. -#}
{%- let (grid, prefix) = (table.grid, table.prefix) -%}
{%- let name = self.name() -%}
{%- if !table.is_rows_only -%}
<{{ prefix }}{{ name }}{% include "embed/kept.xml" %} frame="all" role="sudoku{% if grid.is_solution %} solution{% endif %}{{ grid.rules_in_words() }}">
{%- if table.has_title %}
<{{ prefix }}title>{{ table.caption }}</{{ prefix }}title>
{%- endif %}
{% endif -%}
<{{ prefix }}tgroup{% if table.is_rows_only %}{% include "embed/kept.xml" %}{% endif %} cols="{{ grid.width() }}" align="center">
{%- include "embed/columns.xml" %}
<{{ prefix }}tbody>
{%- for row in grid.rows() %}
<{{ prefix }}row>
{%- for cell in row -%}
<{{ prefix }}entry colsep="{{ grid.is_walled(cell, 0, 1) as u8 }}" rowsep="{{ grid.is_walled(cell, 1, 0) as u8 }}"{% if cell.is_given %} role="given"{% endif %}>
{%- if cell.is_shaded() %}<?dbhtml bgcolor="#DDDDDD"?><?dbfo bgcolor="#DDDDDD"?>{% endif %}
{%- if let Some(digit) = cell.digit %}
{%- if cell.is_given %}<{{ prefix }}emphasis role="bold">{{ digit }}</{{ prefix }}emphasis>{% else %}{{ digit }}{% endif %}
{%- else if !cell.is_hole %}·{% endif -%}
</{{ prefix }}entry>
{%- endfor -%}
</{{ prefix }}row>
{%- endfor %}
{%- include "embed/listing.xml" %}
</{{ prefix }}tbody>
</{{ prefix }}tgroup>
{%- if !table.is_rows_only %}
</{{ prefix }}{{ name }}>
{%- endif %}
