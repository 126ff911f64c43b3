{#- The columns of a CALS table, and a row for a caption that cannot be a title. -#}
{%- for column in 1..=grid.width() %}
<{{ prefix }}colspec colname="c{{ column }}" colwidth="20pt"/>
{%- endfor %}
{%- if !table.has_title && !table.caption.is_empty() %}
<{{ prefix }}thead><{{ prefix }}row><{{ prefix }}entry namest="c1" nameend="c{{ grid.width() }}">{{ table.caption }}</{{ prefix }}entry></{{ prefix }}row></{{ prefix }}thead>
{%- endif -%}
