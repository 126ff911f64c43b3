{#- The last row of a CALS table, for the rules that it cannot draw. -#}
{%- if let Some(listing) = table.listing %}
<{{ prefix }}row><{{ prefix }}entry namest="c1" nameend="c{{ grid.width() }}" align="left">{{ listing }}</{{ prefix }}entry></{{ prefix }}row>
{%- endif -%}
