// The official client, told nothing but askback's address, finds the provider, registers and signs in.
import {
  Client,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { expect, onTestFinished } from "vitest";
import type { Askback } from "./askback.ts";
import type { Company } from "./company.ts";

/** Gives the access token, and a way to connect with it. */
export async function signIn(
  askback: Askback,
  company: Company,
  account: string,
): Promise<{ token: string; connect: (client?: Client) => Promise<Client> }> {
  // Nothing is sent there: the test reads the code from the redirect.
  const redirectUrl = `${askback.url}/client-callback`;
  const kept: Record<string, never> = {};
  const keep = (name: string) => (value: never) => void (kept[name] = value);
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: {
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: "none",
      grant_types: ["authorization_code"],
    },
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("url"),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL("/mcp", askback.url), { authProvider });
  const newClient = () => new Client({ name: "askback-tests", version: "0" });

  const first = transport();
  await expect(newClient().connect(first)).rejects.toThrow(UnauthorizedError);
  await first.finishAuth((await company.logIn(kept.url, account)).searchParams);
  async function connect(client = newClient()): Promise<Client> {
    await client.connect(transport());
    onTestFinished(() => client.close());
    return client;
  }
  return { token: (await authProvider.tokens()).access_token, connect };
}
