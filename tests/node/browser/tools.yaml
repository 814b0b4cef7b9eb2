# The toolset that the browser tests serve.
- name: ask_user_question
  description: Ask the user something, and offer likely answers.
  type: template
  templateType: jinja
  template: "{% if user_choice %}{{ user_choice }}{% elif user_answer %}{{ user_answer }}{% endif %}"
  supports_elicitation: true
  elicitation_config:
    message: { template: "{{ question }}", template_type: jinja }
    timeout: 200
    fields:
      - field_name: user_choice
        field_type: string
        control_type: RADIO_BUTTON
        description: { template: "Likely answers", template_type: jinja }
        enum_values: { template: "{{ options | tojson }}", template_type: jinja }
        required: false
      - field_name: user_answer
        field_type: string
        control_type: TEXT_FIELD
        description: None of the above? Type your own answer here
        required: false
  parameters:
    - { name: question, description: What to ask. }
    - { name: options, description: Likely answers as a JSON list. }
    - { name: user_choice, description: The option that was picked. }
    - { name: user_answer, description: The answer that was typed. }

- name: search_catalogue
  description: Search the catalogue of connectors.
  type: template
  template: "Found {{ query }}"
  parameters:
    - { name: query, type: string, required: true, ask: never }

- name: save_note
  description: Save a note.
  type: record
  parameters:
    - { name: text, type: string, required: true }

- name: plan_event
  description: Plan an event.
  type: record
  reply: "Planned {{ name }}."
  supports_elicitation: true
  elicitation_config:
    message: { template: "Describe the event" }
    fields:
      - { field_name: name, description: Name, control_type: TEXT_FIELD, required: true }
      - { field_name: notes, description: Notes, control_type: TEXT_AREA }
      - { field_name: guests, description: Guests, control_type: NUMBER_FIELD, field_type: integer }
      - field_name: room
        description: Room
        control_type: RADIO_BUTTON
        enum_values: [Atrium, { value: Loft, label: Loft, description: Up four flights of stairs }]
      - { field_name: meal, description: Meal, control_type: COMBO_BOX, enum_values: [Lunch, Supper] }
      - { field_name: kit, description: Kit, control_type: MULTI_SELECT, enum_values: [Screen, Stage, Piano] }
      - { field_name: public, description: Public, control_type: BOOLEAN_FIELD }
      - { field_name: day, description: Day, control_type: DATE_PICKER }

- name: schedule_job
  description: Schedule a job.
  type: record
  reply: Scheduled.
  parameters:
    - { name: daily_at, type: string, format: time, required: true }
    - { name: first_run, type: string, format: date-time, required: true }
    - { name: hosts, items: { type: string }, required: true }
    - { name: settings, type: object, additionalProperties: true, required: true }
