threshold: 0.8
tools:
  - name: pick_slot
    type: template
    templateType: jinja
    template: "{% for s in free_slots if s != slot %}{{ s | upper }} {% endfor %}{{ slot[:3] ~ (size * 2) | round(1) }}"
    supports_elicitation: true
    elicitation_config:
      message: { template: "When suits {{ person.title() }}?", template_type: jinja }
      timeout: 300
      fields:
        - { field_name: slot, control_type: RADIO_BUTTON, enum_values: { template: "{{ free_slots | tojson }}" }, required: true }
        - { field_name: size, field_type: number, control_type: NUMBER_FIELD, description: Party }
    parameters:
      - { name: person, type: string }
      - { name: free_slots, items: { type: string } }
  - name: rate_talks
    type: record
    elicitation_config:
      for_each: talks
      message: How were the talks?
      fields: [{ field_name: rating, title: { template: "How was {{ item }}?" }, enum_values: [Good, Poor] }]
    parameters: [{ name: talks, items: { type: string }, maxItems: 12 }]
