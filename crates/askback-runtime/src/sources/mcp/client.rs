//! What a server sends unasked, and which running call it is for.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use parking_lot::{Mutex, MutexGuard};
use rmcp::{
    ErrorData, RoleClient, Service,
    model::{
        ClientConfig, ClientResult, ErrorCode, Implementation, ProgressNotificationParam, ProgressToken,
        ProtocolVersion, ServerNotification, ServerRequest,
    },
    service::{NotificationContext, RequestContext},
};
use serde_json::{Value, json};
use tokio::sync::{Notify, broadcast, mpsc, oneshot};

use crate::user::User;

/// The most events or notices that wait to be received. Past that, they are dropped.
const MOST_WAITING: usize = 64;

/// What a server says in the course of a call.
pub enum Event {
    /// The server reports how far it has come.
    Progress(ProgressNotificationParam),
    /// The parameters of `elicitation/create`, and where its result goes.
    Asks(Value, oneshot::Sender<Value>),
}

struct RunningCall {
    user: User,
    token: ProgressToken,
    events: mpsc::Sender<Event>,
    is_asking: bool,
}

/// Everyone who wants to hear from one server.
pub struct Listeners {
    pub(super) tools_changed: Arc<Notify>,
    /// Its tools may differ from those that were last listed on this connection.
    has_news: AtomicBool,
    pub(super) notices: broadcast::Sender<ServerNotification>,
    calls: Mutex<Vec<RunningCall>>,
    /// Held while a request is sent and noted, so that no event of it arrives before it is in `calls`.
    pub sending: tokio::sync::Mutex<()>,
}

impl Listeners {
    pub(super) fn new(tools_changed: Arc<Notify>) -> Self {
        let notices = broadcast::Sender::new(MOST_WAITING);
        Self { tools_changed, has_news: true.into(), notices, calls: Mutex::default(), sending: Default::default() }
    }

    /// For one user's own connection to the same server. Word that a list has changed reaches the same ears.
    pub(super) fn for_own_connection(&self) -> Self {
        Self { notices: self.notices.clone(), ..Self::new(self.tools_changed.clone()) }
    }

    pub(super) fn note_tools_changed(&self) {
        self.has_news.store(true, Ordering::Relaxed);
        self.tools_changed.notify_one();
    }

    /// Whether its tools may have changed since this was last asked.
    pub(super) fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::Relaxed)
    }

    fn calls(&self) -> MutexGuard<'_, Vec<RunningCall>> {
        let mut calls = self.calls.lock();
        calls.retain(|call| !call.events.is_closed());
        calls
    }

    /// The events of a request, which counts as running until they are dropped.
    pub fn add(&self, user: &User, token: ProgressToken) -> mpsc::Receiver<Event> {
        let (events, receiver) = mpsc::channel(MOST_WAITING);
        self.calls().push(RunningCall { user: user.clone(), token, events, is_asking: false });
        receiver
    }

    /// Whether no call is waiting for the server.
    pub fn is_idle(&self) -> bool {
        self.calls().is_empty()
    }

    pub(super) fn dispatch(&self, notice: ServerNotification) {
        match notice {
            ServerNotification::ToolListChangedNotification(_) => self.note_tools_changed(),
            ServerNotification::ProgressNotification(progress) => {
                if let Some(call) = self.calls().iter().find(|call| call.token == progress.params.progress_token) {
                    call.events.try_send(Event::Progress(progress.params)).ok();
                }
            }
            ServerNotification::PromptListChangedNotification(_)
            | ServerNotification::ResourceListChangedNotification(_) => drop(self.notices.send(notice)),
            _ => {}
        }
    }

    async fn answer(&self, params: Value) -> Result<ClientResult, ErrorData> {
        let result = self.ask(params).await.and_then(|result| serde_json::from_value(result).ok());
        let unclear = || ErrorData::internal_error("It is unclear whose question this is. Try again.", None);
        result.map(ClientResult::ElicitResult).ok_or_else(unclear)
    }

    /// In the 2025 versions a question does not name its call, so it is passed on only while all running calls are
    /// one user's.
    async fn ask(&self, params: Value) -> Option<Value> {
        drop(self.sending.lock().await);
        let (answer, answered) = oneshot::channel();
        let token = {
            let mut calls = self.calls();
            if calls.windows(2).any(|pair| pair[0].user.id() != pair[1].user.id()) {
                return None;
            }
            let call = calls.iter_mut().rev().min_by_key(|call| call.is_asking)?;
            call.events.try_send(Event::Asks(params, answer)).ok()?;
            call.is_asking = true;
            call.token.clone()
        };
        let result = answered.await.unwrap_or_else(|_| json!({"action": "cancel"}));
        self.calls().iter_mut().filter(|call| call.token == token).for_each(|call| call.is_asking = false);
        Some(result)
    }
}

/// askback as an MCP client. It declares forms, and Apps, which it passes on to the clients that have them.
pub(super) struct Client(pub Arc<Listeners>);

impl Service<RoleClient> for Client {
    async fn handle_request(
        &self,
        request: ServerRequest,
        _: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        match request {
            ServerRequest::PingRequest(_) => Ok(ClientResult::empty(())),
            ServerRequest::ElicitRequest(request) => self.0.answer(json!(request.params)).await,
            // rmcp's types don't allow every form that servers send, such as one with a field that may be null.
            ServerRequest::CustomRequest(request) if request.method == "elicitation/create" => {
                self.0.answer(json!(request.params)).await
            }
            _ => Err(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "askback passes on only forms.", None)),
        }
    }

    async fn handle_notification(
        &self,
        notice: ServerNotification,
        _: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        drop(self.0.sending.lock().await);
        self.0.dispatch(notice);
        Ok(())
    }

    fn get_info(&self) -> ClientConfig {
        let apps = json!({"io.modelcontextprotocol/ui": {"mimeTypes": ["text/html;profile=mcp-app"]}});
        let capabilities =
            serde_json::from_value(json!({"elicitation": {"form": {}}, "extensions": apps})).unwrap_or_default();
        let mut info = ClientConfig::new(capabilities, Implementation::new("askback", env!("CARGO_PKG_VERSION")));
        info.protocol_version = ProtocolVersion::V_2025_11_25;
        info
    }
}
