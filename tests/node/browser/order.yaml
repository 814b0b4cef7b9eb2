# The tool of order.test.ts.
- name: place_order
  description: Place an order.
  type: http
  request: { method: POST, url: "${BACKEND_URL}/orders" }
  computed: { total: "lines | map(attribute='price') | sum" }
  confirm: true
  show: [number, status]
  parameters:
    - name: lines
      required: true
      items:
        properties:
          product: { required: true }
          quantity: { type: integer, required: true }
          price: { type: number, required: true }
    - { name: quote, type: file, accept: [application/pdf], required: true }
