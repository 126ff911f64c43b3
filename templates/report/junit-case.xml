    <testcase classname="{{ case.file.display() }}" file="{{ case.file.display() }}" name="{{ case.name() }}"
{%- if let Some(position) = case.position() %} line="{{ position.line }}"{% endif %}
{%- if let Some(first) = case.failures().next() %}>
{%- let element = case.element() %}
      <{{ element }} type="{{ first.problem().as_str() }}" message="{{ first.message() }}">{% for failure in case.failures() %}{{ failure }}&#10;{% endfor %}</{{ element }}>
    </testcase>
{%- else %}/>{% endif %}
