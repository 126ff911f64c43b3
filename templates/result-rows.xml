{%- for row in grid.rows() %}
      <row>
{%- for cell in row -%}
{{ self::SLOT|safe }}<cell{% if cell.is_hole %} hole="true"{% endif %}{% if cell.is_given %} given="true"{% endif %}{% if cell.digit.is_some() %}>{{ cell.value() }}</cell>{% else %}/>{% endif %}
{%- endfor -%}
      </row>
{%- endfor %}{{ self::SLOT|safe }}
