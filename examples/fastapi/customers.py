"""A customer register that knows nothing of askback. Its records are kept in memory."""

from itertools import count
from typing import Annotated

from fastapi import FastAPI, HTTPException, Path
from pydantic import BaseModel, Field, field_validator

app = FastAPI(title="Customers")


class Address(BaseModel):
    street: str | None = Field(default=None, description="Street and house number")
    city: str = Field(description="The city where the customer lives")
    postcode: str | None = Field(default=None, description="Postcode")

    @field_validator("postcode")
    @classmethod
    def is_served(cls, postcode: str | None) -> str | None:
        """A rule that the OpenAPI document can't express, so askback learns it from the refusal."""
        if postcode is not None and postcode.startswith("99"):
            raise ValueError("We don't deliver to postcodes that start with 99")
        return postcode


class NewCustomer(BaseModel):
    name: str = Field(description="The customer's name", min_length=1)
    address: Address


class Customer(NewCustomer):
    id: int


customers: dict[int, Customer] = {}
ids = count(1)


@app.post("/customers", operation_id="create_customer", summary="Create a customer", status_code=201)
async def create_customer(new: NewCustomer) -> Customer:
    customer = Customer(id=next(ids), name=new.name, address=new.address)
    customers[customer.id] = customer
    return customer


@app.get("/customers", operation_id="list_customers", summary="List all customers")
async def list_customers() -> list[Customer]:
    return list(customers.values())


@app.delete("/customers/{customer_id}", operation_id="delete_customer", summary="Delete a customer", status_code=204)
async def delete_customer(customer_id: Annotated[int, Path(description="The customer's number")]) -> None:
    if customers.pop(customer_id, None) is None:
        raise HTTPException(404, "There is no customer with that number")
