  <puzzle number="{{ entry.number }}" status="{{ entry.outcome.status() }}"
{%- if let Some(source) = entry.source %} file="{{ source.display() }}"{% endif %}
{%- if let Some(position) = entry.puzzle.position() %} line="{{ position.line }}"{% endif %}
{%- for (field, text) in self::rule_fields(entry.givens().rules()) %} {{ field }}="{{ text }}"{% endfor %}
{%- if let Some(rating) = entry.rating %} rating="{{ rating }}" grade="{{ rating.grade() }}" rating-is-lower-bound="{{ rating.lower_bound }}"{% endif %}>
{%- for (field, text) in entry.puzzle.labels().fields() %}
    <{{ field }}>{{ text }}</{{ field }}>
{%- endfor %}
    <givens>{{ entry.givens()|safe }}</givens>
{%- if let Some(solution) = entry.outcome.solution() %}
    <solution>{{ solution|safe }}</solution>
{%- endif %}
{%- if let Outcome::Invalid(clash) = entry.outcome %}
    <clash first="{{ clash.first }}" second="{{ clash.second }}" digit="{{ clash.digit.get() }}"/>
{%- endif %}
    <grid>
{{- self::SLOT|safe }}
    </grid>
  </puzzle>
