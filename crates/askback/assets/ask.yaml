# Lets a model put a question of its own to the user, with answers to pick from.
- name: ask_user_question
  description: >
    Put one question to the user and wait for the answer. Use it when you need a fact or a decision that only
    they can give. They see your `options` as a list to pick from, and can write something else instead.
    Never use it to ask for a password, a key or another secret.
  type: template
  templateType: jinja
  template: "{{ user_choice or user_answer }}"
  supports_elicitation: true
  elicitation_config:
    message: { template: "{{ question }}", template_type: jinja }
    timeout: 600
    fields:
      - field_name: user_choice
        field_type: string
        control_type: RADIO_BUTTON
        description: Pick an answer
        enum_values: { template: "{{ options | tojson }}", template_type: jinja }
        required: false
      - field_name: user_answer
        field_type: string
        control_type: TEXT_FIELD
        description: None of the above? Type your own answer here
        required: false
  parameters:
    - name: question
      description: What to ask, worded so that it makes sense with nothing else in view.
    - name: options
      description: >
        Two to five likely answers as a JSON list, each a phrase that stands on its own, such as
        ["Deploy to staging first", "Go straight to production"].
    - name: user_choice
      description: The option that the user picked.
    - name: user_answer
      description: What the user wrote instead.
