{%- let (grid, has_sums) = (table.grid, false) -%}
{%- if !table.is_rows_only -%}
<table-wrap{% include "embed/kept.xml" %} position="anchor">
{%- if table.has_title %}
<caption><title>{{ table.caption }}</title></caption>
{%- endif %}
{% endif -%}
<table{% if table.is_rows_only %}{% include "embed/kept.xml" %}{% endif %} content-type="sudoku{% if grid.is_solution %} solution{% endif %}{{ grid.rules_in_words() }}" {% if grid.is_overlapping() %}frame="void" rules="none"{% else %}frame="box" rules="all"{% endif %} style="border-collapse:collapse;width:auto">
{%- if !table.has_title && !table.caption.is_empty() %}
<thead><tr><th colspan="{{ grid.width() }}">{{ table.caption }}</th></tr></thead>
{%- endif %}
<tbody>
{%- for row in grid.rows() %}
<tr>
{%- for cell in row -%}
<td align="center" style="{% include "grid/cell-style.txt" %}">
{%- if let Some(digit) = cell.digit %}{% if cell.is_given %}<bold>{{ digit }}</bold>{% else %}{{ digit }}{% endif %}{% endif -%}
</td>
{%- endfor -%}
</tr>
{%- endfor %}
{%- if let Some(listing) = table.listing %}
<tr><td colspan="{{ grid.width() }}">{{ listing }}</td></tr>
{%- endif %}
</tbody>
</table>
{%- if !table.is_rows_only %}
</table-wrap>
{%- endif %}
