{%- let explanation = walk.explanation %}  <puzzle number="{{ walk.entry.number }}" status="{{ walk.entry.outcome.status() }}" ending="{{ walk.ending() }}"
{%- for (field, text) in self::rule_fields(walk.entry.givens().rules()) %} {{ field }}="{{ text }}"{% endfor %}
{%- if let Some(rating) = walk.rating() %} rating="{{ rating }}" grade="{{ rating.grade() }}" rating-is-lower-bound="{{ rating.lower_bound }}"{% endif %}>
{%- for (field, text) in walk.entry.puzzle.metadata().fields() %}
    <{{ field }}>{{ text }}</{{ field }}>
{%- endfor %}
    <givens>{{ walk.entry.givens() }}</givens>
{%- for step in explanation.steps %}
    <step{% if !step.rests_on.is_empty() %} rests-on="{% for nth in step.rests_on %}{{ nth + 1 }}{% if !loop.last %} {% endif %}{% endfor %}"{% endif %} technique="{{ step.technique.name() }}" rating="{{ step.technique.rating() }}" cells="{{ step.cells|join(" ") }}">
      <text>{{ step.sentence }}</text>
{%- if let Some((cell, digit)) = step.places %}
      <place cell="{{ cell }}" digit="{{ digit.get() }}"/>
{%- endif %}
{%- for (cell, digit) in step.removes %}
      <remove cell="{{ cell }}" digit="{{ digit.get() }}"/>
{%- endfor %}
{{- self::xml_chains(step.chains.as_slice(), 6)|safe }}
    </step>
{%- endfor %}
{%- for (cell, digit) in walk.wrong_entries() %}
    <wrong cell="{{ cell }}" digit="{{ digit.get() }}"/>
{%- endfor %}
    <conclusion>{{ walk.conclusion() }}</conclusion>
    <candidates>
{%- for row in walk.end_rows() %}
      <row>{% for digits in row %}<cell>{{ digits }}</cell>{% endfor %}</row>
{%- endfor %}
    </candidates>
  </puzzle>
