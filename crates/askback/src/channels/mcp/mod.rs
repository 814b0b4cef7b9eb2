//! MCP, in every version that clients speak, on stdio and Streamable HTTP.

mod app;
mod calls;
mod changes;
mod description;
mod direct;
mod fallback;
mod http;
mod images;
mod in_call;
mod link_id;
mod listing;
mod progress;
mod requester;
mod response;
mod results;
mod round_trip;
mod sampling;
mod sessions;
mod stdio;
mod streams;
mod wrapped;

use std::sync::Arc;

use askback_core::{engine::Capabilities, question::Question};
use askback_runtime::Runtime;
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CompleteRequestParams, CompleteResult, DiscoverResult,
        GetPromptRequestParams, GetPromptResponse, Implementation, InitializeRequestParams, InitializeResult,
        ListPromptsResult, ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
        ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ServerCapabilities, ServerConfig,
        SubscriptionFilter,
    },
    service::{NotificationContext, RequestContext, SubscriptionContext},
};

pub use description::describe;
pub use fallback::AskWith;
pub use http::router;
use requester::Requester;
pub use stdio::serve_stdio;

use crate::http::{Base, LocalPages, page_url};

const INSTRUCTIONS: &str = "These tools ask the user for whatever is missing. Pass only what the user has said, \
    and never make up a value. If a result starts with \"Not done yet\", put its question to the user.";

/// The server that one connection talks to.
struct Server {
    runtime: Arc<Runtime>,
    ask_with: Option<AskWith>,
    /// Set under stdio, where no other server has pages.
    local_pages: Option<LocalPages>,
    experience: Arc<fallback::Experience>,
}

fn one_page(page: Option<PaginatedRequestParams>) -> Result<(), ErrorData> {
    match page.and_then(|page| page.cursor) {
        Some(_) => Err(ErrorData::invalid_params("Everything comes in one page, so no cursor is valid.", None)),
        None => Ok(()),
    }
}

impl Server {
    fn new(runtime: Arc<Runtime>, ask_with: Option<AskWith>, local_pages: Option<LocalPages>) -> Self {
        Self { runtime, ask_with, local_pages, experience: Arc::default() }
    }

    /// What this request's client can be asked with.
    fn capabilities(&self, requester: &Requester) -> Capabilities {
        self.experience.capabilities(requester.declared, self.ask_with)
    }

    async fn page_url(&self, requester: &Requester, question: &Question) -> Result<String, ErrorData> {
        let url = match &self.local_pages {
            Some(pages) => pages.url(question).await.ok(),
            None => requester.base.as_ref().map(|Base(base)| page_url(base, &question.id)),
        };
        url.ok_or_else(|| ErrorData::internal_error("The page could not be served.", None))
    }

    async fn open_page(&self, url: &str) {
        if let Some(pages) = &self.local_pages {
            pages.open(url).await;
        }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let toolset = self.runtime.whole_toolset();
        let instructions = toolset.description.iter().map(String::as_str).chain([INSTRUCTIONS]);
        let mut capabilities =
            ServerCapabilities::builder().enable_resources().enable_tools().enable_tool_list_changed().build();
        let apps = [("mimeTypes".to_owned(), serde_json::json!([app::MIME_TYPE]))].into_iter().collect();
        capabilities.extensions = Some([(app::EXTENSION.to_owned(), apps)].into());
        let mut config = ServerConfig::new(capabilities)
            .with_server_info(Implementation::new(
                toolset.name.as_deref().unwrap_or("askback"),
                env!("CARGO_PKG_VERSION"),
            ))
            .with_instructions(instructions.collect::<Vec<_>>().join("\n\n"));
        if let Some(server) = self.wrapped() {
            wrapped::add_info(&server, &mut config);
        }
        config
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        tokio::spawn(changes::Changes::of(self).tell_session(context.peer));
    }

    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.supported_by(&self.get_info().capabilities))
    }

    async fn listen(&self, subscription: SubscriptionContext) -> Result<(), ErrorData> {
        // rmcp copies the largest of these methods' futures several times for every request.
        let telling = Box::pin(changes::Changes::of(self).tell_subscriber(&subscription));
        self.runtime.stopping.run_until_cancelled(telling).await;
        Ok(())
    }

    /// The 2025 versions define no extensions, and askback's one resource of its own is the App.
    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<InitializeResult, ErrorData> {
        let mut result = self.negotiate_initialize(&request)?;
        if !request.capabilities.extensions.as_ref().is_some_and(|declared| declared.contains_key(app::EXTENSION)) {
            result.capabilities.extensions = None;
            result.capabilities.resources.take_if(|_| !self.wraps_resources());
        }
        self.add_instructions(&context, &mut result.instructions)?;
        context.peer.set_peer_info(request);
        Ok(result)
    }

    async fn discover(&self, context: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let mut result =
            DiscoverResult::from_server_info(self.supported_protocol_versions().into_owned(), self.get_info());
        self.add_instructions(&context, &mut result.instructions)?;
        Ok(result)
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        one_page(page)?;
        let requester = Requester::of(&context)?;
        let (whole, own) = (self.runtime.whole_toolset(), self.runtime.toolset(&requester.user));
        let tools = own.tools.values().filter(|tool| requester.has_apps || tool.is_for_models());
        let tools = tools.map(|tool| listing::describe(&whole, tool)).collect();
        Ok(ListToolsResult::with_all_items(if app::is_wanted(self, &requester) { app::add_to(tools) } else { tools }))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // A stop waits for this call's response.
        let _answering = self.runtime.tasks.token();
        let requester = Requester::of(&context)?;
        let call = async {
            let call = self.call(params, wrapped::meta_of(&context), &requester, Some(&context));
            match context.meta.get_progress_token() {
                Some(token) => {
                    let call = direct::Begun::take(&context).unwrap_or_else(|| progress::Watched::new(call));
                    Box::pin(call.reporting(&context.peer, token)).await
                }
                None => call.await,
            }
        };
        tokio::select! {
            biased;
            response = call => response?.try_into(),
            // Dropping the call is what leaves a running action's outcome for a repeated call to collect.
            () = context.ct.cancelled() => Err(ErrorData::internal_error("The call was cancelled.", None)),
        }
    }

    async fn list_resources(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let is_first = page.as_ref().is_none_or(|page| page.cursor.is_none());
        let mut list = match self.wraps_resources() {
            true => self.pass(&context, page, async |peer, page| peer.list_resources(page).await).await?,
            false => one_page(page).map(|()| ListResourcesResult::with_all_items(Vec::new()))?,
        };
        list.resources.extend((is_first && app::is_wanted(self, &Requester::of(&context)?)).then(app::resource));
        Ok(list)
    }

    async fn list_resource_templates(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        match self.wraps_resources() {
            true => self.pass(&context, page, async |peer, page| peer.list_resource_templates(page).await).await,
            false => one_page(page).map(|()| ListResourceTemplatesResult::with_all_items(Vec::new())),
        }
    }

    async fn list_prompts(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        self.require(|has| has.prompts.is_some())?;
        self.pass(&context, page, async |peer, page| peer.list_prompts(page).await).await
    }

    async fn get_prompt(
        &self,
        params: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        self.require(|has| has.prompts.is_some())?;
        self.pass(&context, params, async |peer, params| peer.get_prompt(params).await).await.map(Into::into)
    }

    async fn complete(
        &self,
        params: CompleteRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CompleteResult, ErrorData> {
        self.require(|has| has.completions.is_some())?;
        self.pass(&context, params, async |peer, params| peer.complete(params).await).await
    }

    async fn read_resource(
        &self,
        params: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if self.wraps_resources() && params.uri != app::URI {
            let read = self.pass(&context, params, async |peer, params| peer.read_resource(params).await);
            return read.await.map(Into::into);
        }
        let contents = (params.uri == app::URI).then(|| app::contents(self.runtime.language)).flatten();
        let missing = || {
            ErrorData::resource_not_found("There is no such resource.", Some(serde_json::json!({"uri": params.uri})))
        };
        Ok(ReadResourceResult::new(vec![contents.ok_or_else(missing)?]).into())
    }
}
