- name: pay
  type: template
  confirm: iban[:2] == 'DE' or notes[1:][0]
  template: >-
    {% set iban = iban | trim %}{% macro part(text, size=2) %}{{ text[:size] }}{{ caller(size) if caller }}{% endmacro %}
    {% if notes %}{% set n = notes[::-1] %}{% else %}{% set n = [] %}{% endif %}
    {% for note in n if note %}{{ loop.index }}{{ part(note) }}{% else %}{{ iban[-4:] }}{% endfor %}
    {% with x = {'k': iban[1:3]} %}{% filter upper %}{{ x.k }}{% endfilter %}{% endwith %}
    {% call(size) part(iban) %}{{ size }}{% endcall %}
  parameters:
    - { name: iban, type: string, required: true }
    - { name: notes, items: { type: string } }
