name: back-office
description: Keeps the company's vendors.
tools:
  - name: create_vendor
    description: Create a vendor (supplier).
    examples: [Register a new supplier]
    type: http
    request:
      method: POST
      url: ${BACKOFFICE_URL}/api/vendors
      headers: { Authorization: "Bearer ${BACKOFFICE_TOKEN}", X-On-Behalf-Of: "{{ user.id }}" }
      body: { name: "{{ vendor_name }}", email: "{{ email }}", phone: "{{ phone }}", location: "{{ location }}" }
    reply: "Vendor '{{ vendor_name }}' created successfully!"
    parameters:
      - { name: vendor_name, title: Vendor Name, type: string, description: The vendor's name, required: true }
      - { name: email, type: string, description: Contact email, format: email }
      - { name: phone, type: string, description: Contact phone number }
      - { name: location, type: string, description: City where the vendor is based }

  - name: list_vendors
    description: List all vendors.
    examples: [Show me our suppliers]
    type: http
    request:
      method: GET
      url: ${BACKOFFICE_URL}/api/vendors
      headers: { Authorization: "Bearer ${BACKOFFICE_TOKEN}" }
    reply: "{{ result | map(attribute='name') | join(', ') or 'There are no vendors yet.' }}"
