  <puzzle number="{{ entry.number }}" status="{{ entry.outcome.status() }}"
{%- if let Some(version) = self::stated_version(entry.givens().rules()) %} version="{{ version }}"{% endif %}
{%- if let Some(source) = entry.source %} file="{{ source.display() }}"{% endif %}
{%- if let Some(position) = entry.puzzle.position() %} line="{{ position.line }}"{% endif %}
{%- for (field, text) in rules %}{% if self::is_text(field) %} {{ field }}="{{ text }}"{% endif %}{% endfor %}
{%- if let Some(rating) = entry.rating %} rating="{{ rating }}" grade="{{ rating.grade() }}" rating-is-lower-bound="{{ rating.lower_bound }}"{% endif %}>
{%- for (field, text) in entry.puzzle.metadata().fields() %}
    <{{ field }}>{{ text }}</{{ field }}>
{%- endfor %}
{%- for cage in entry.givens().rules().cages() %}
{%- if loop.first %}
    <cages>
{%- endif %}
      <cage{% if let Some(sum) = cage.sum %} sum="{{ sum }}"{% endif %} cells="{{ cage.cells|join(" ") }}"/>
{%- if loop.last %}
    </cages>
{%- endif %}
{%- endfor %}
    <givens>{{ entry.givens()|safe }}</givens>
{%- if let Some(solution) = entry.outcome.solution() %}
    <solution>{{ solution|safe }}</solution>
{%- endif %}
{%- if let Outcome::Invalid(clash) = entry.outcome %}
    <clash first="{{ clash.first }}" second="{{ clash.second }}" digit="{{ clash.digit.get() }}"/>
{%- endif %}
{%- if let Some(solutions) = entry.solutions %}
    <solutions count="{{ solutions.grids.len() }}" count-is-lower-bound="{{ solutions.is_partial }}">
{%- for solution in solutions.grids %}
      <solution>{{ solution|safe }}</solution>
{%- endfor %}
    </solutions>
{%- endif %}
    <grid>
{{- self::SLOT|safe }}
    </grid>
  </puzzle>
