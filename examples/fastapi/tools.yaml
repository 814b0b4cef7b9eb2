sources:
  - openapi: ${CUSTOMERS_URL}/openapi.json
    base_url: ${CUSTOMERS_URL}
