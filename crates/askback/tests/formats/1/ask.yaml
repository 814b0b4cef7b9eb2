# Lets a model put questions of its own to the user, with answers to pick from.
- name: ask_user_question
  description: >
    Put one question to the user and wait for the answer. Use it when you need a fact or a decision that only
    they can give. They can pick from your `options`, write something else, or add a note to what they pick.
    Never use it to ask for a password, a key or another secret.
  type: template
  template: "{{ (user_choice | join('\n') if multiple else user_choice) if user_choice else user_answer }}"
  elicitation_config:
    message: { template: "{{ question }}" }
    timeout: 3600
    fields:
      - field_name: user_choice
        multiple: multiple
        description: { template: "{{ 'Pick all that apply' if multiple else 'Pick an answer' }}" }
        enum_values: { template: "{{ options }}" }
      - field_name: user_answer
        description:
          template: "{{ 'None of the above? Type your own answer here, or add a note' if options else 'Your answer' }}"
  parameters:
    - name: question
      type: string
      description: &question What to ask, worded so that it makes sense with nothing else in view.
    - name: options
      description: &options >
        The likely answers, each a phrase that stands on its own, or `{label, description}` where it needs
        explaining. Leave it out for an answer in free text. Add no "Other": the user can always write their own.
      default: []
      items: &option
        type: [string, number, object]
        properties:
          label: { type: string, required: true }
          description: { type: [string, "null"] }
    - { name: multiple, type: boolean, default: false, description: &multiple The user may pick several options. }
  checks:
    - assert: question is not credential_request
      field: question
      message: &no_credentials >-
        It asks for a password, key, token, PIN or card number, which must not pass through a model. Do not ask for
        it in the chat either. Tell the user where to put it themselves, such as an environment variable or the
        service's own sign-in page, and ask only whether that is done.

- name: ask_user_questions
  description: >
    Put up to 10 questions to the user at once and wait for all the answers. Use it in place of several
    `ask_user_question` calls when no question depends on another's answer. Never use it to ask for a password,
    a key or another secret.
  type: template
  template: |-
    {% for item in questions %}{% set answer = answers[loop.index0] -%}
    {{ loop.index }}. {{ item.question }}
    {% if answer.user_choice -%}
    {% for choice in (answer.user_choice if item.multiple else [answer.user_choice]) -%}
    Answer: {{ choice }}{{ '\n' if not loop.last }}
    {%- endfor %}{{ '\nNote: ' ~ answer.user_answer if answer.user_answer }}
    {%- elif answer.user_answer %}Answer: {{ answer.user_answer }}
    {%- else %}The user skipped this question.
    {%- endif %}{{ '\n\n' if not loop.last }}
    {%- endfor %}
  elicitation_config:
    for_each: questions
    message: { template: "{{ 'I have a few questions.' if questions | length > 1 else 'I have a question.' }}" }
    timeout: 3600
    fields:
      - field_name: user_choice
        multiple: item.multiple
        title: { template: "{{ item.question }}" }
        enum_values: { template: "{{ item.options }}" }
      - field_name: user_answer
        title: { template: "{{ 'Your own answer, or a note' if item.options else item.question }}" }
  parameters:
    - name: questions
      description: One to 10 questions, in the order to ask them. Put any more in another call.
      minItems: 1
      maxItems: 10
      items:
        additionalProperties: false
        properties:
          question: { type: string, required: true, description: *question }
          options: { type: [array, "null"], items: *option, description: *options }
          multiple: { type: [boolean, "null"], description: *multiple }
  checks:
    - assert: questions | map(attribute='question') | map('trim') | reject | list | length == 0
      field: questions
      message: A question is blank.
    - assert: questions | map(attribute='question') | select('credential_request') | list | length == 0
      field: questions
      message: *no_credentials
