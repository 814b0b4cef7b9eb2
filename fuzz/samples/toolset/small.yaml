- name: sum
  type: template
  template: "{{ n + 1 }} {{ text | trim }}"
  confirm: n > 1 and not text
  parameters:
    - { name: n, type: integer, required: true, default: 2 }
    - { name: text, enum: [a, b] }
