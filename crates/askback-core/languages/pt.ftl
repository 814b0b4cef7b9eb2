## Web pages

# Used on several pages

web-needs-javascript = Esta página precisa de JavaScript.
web-yes = Sim
web-no = Não
web-close = Fechar
web-cancel = Cancelar
web-retry = Tentar novamente
web-loading = Carregando…
web-working = Processando…
web-unreachable = Não foi possível conectar ao askback. Verifique se ele está em execução e tente novamente.
web-server-status = O servidor respondeu com o status { $status }.

# The form

web-form-submit = Enviar
web-form-approve = Aprovar
web-form-decline = Recusar
web-form-required = obrigatório
web-form-choose = Escolher…
web-form-none = Nenhum
web-form-clear-choice = Limpar seleção
web-form-own-answer = Nenhuma das opções? Escreva aqui a sua resposta
web-form-show = Mostrar
web-form-hide = Ocultar
web-form-show-field = Mostrar { $title }
web-form-hide-field = Ocultar { $title }
web-form-unfinished = Complete ou limpe “{ $title }”.
web-form-needs-answer = Este campo precisa de uma resposta.
web-form-summary = O que será feito
web-form-empty = (vazio)
web-form-secret-destination = O seu dado secreto é enviado para { $host }. Nenhum modelo de IA o vê.
web-form-answer-on-page = Responda na página segura do askback, não nesta conversa.
web-form-open-page = Abrir a página segura
web-mark-unsure = Verifique
web-mark-message = Da sua mensagem
web-mark-conversation = Informado antes
web-hint-remembered = Será guardado, criptografado, para a próxima vez.
web-hint-lines = Um por linha
web-hint-json = Em JSON
web-hint-at-least = No mínimo { $minimum }
web-hint-at-most = No máximo { $maximum }
web-hint-between = De { $minimum } a { $maximum }
web-time-up = O tempo acabou
web-time-seconds =
    { $count ->
        [one] Resta { $count } s
       *[other] Restam { $count } s
    }
web-time-minutes =
    { $count ->
        [one] Resta { $count } min
       *[other] Restam { $count } min
    }
web-time-hours = Restam { $count } h

# Where a call stands

web-status-running = Em andamento
web-status-asking = Aguardando resposta
web-status-done = Concluído
web-status-declined = Recusado
web-status-cancelled = Cancelado
web-status-expired = Expirado
web-status-no-match = Nenhuma ferramenta serve
web-status-failed = Falhou
web-status-unknown = Pode ter sido executado

# The chat. A placeholder must fit on one line of a phone.

web-chat = Chat
web-chat-not-loaded = Não foi possível carregar o chat
web-chat-messages = Mensagens
web-chat-message = Mensagem
web-chat-you = Você
web-chat-assistant = Assistente
web-chat-send = Enviar mensagem
web-chat-stop = Parar
web-chat-continue = Continuar
web-chat-copy = Copiar
web-chat-copied = Copiado
web-chat-placeholder = Diga o que precisa…
web-chat-placeholder-form = Ou responda aqui…
web-chat-placeholder-words = Escreva a sua resposta…
web-chat-placeholder-page = Não escreva segredos aqui
web-chat-suggestions = Respostas sugeridas
web-chat-to-latest = Ir para a última mensagem
web-chat-reconnecting = Conexão perdida. Reconectando…
web-chat-gone = Esta conversa não existe mais
web-chat-gone-reason = Ela foi excluída ou pertence a outra pessoa. { $link }.
web-chat-gone-link = Comece uma nova
web-welcome = O que deseja fazer?
web-welcome-help = Diga com as suas palavras. O que faltar será perguntado.
web-welcome-examples = Exemplos de pedidos
web-welcome-no-model = Nenhum modelo está conectado, então peça uma coisa de cada vez, em inglês. Para conectar um, inicie o askback com { $setting }.
web-call = Chamada de ferramenta: { $title }
web-call-arguments = Argumentos
web-call-result = Resultado
web-call-selected = Parâmetros escolhidos

# Around the chat

web-menu = Menu
web-shortcuts = Atalhos
web-skip-to-chat = Ir para o chat
web-model = Modelo: { $name }
web-sidebar = Barra lateral
web-new-chat = Novo chat
web-conversations = Conversas
web-conversations-none = Ainda não há conversas.
web-delete = Excluir
web-delete-named = Excluir “{ $title }”
web-delete-question = Excluir esta conversa?
web-delete-warning = “{ $title }” será excluída para sempre. O que as ferramentas fizeram não é desfeito.
web-prefer = Perguntas
web-prefer-forms = Formulário
web-prefer-words = Texto
web-theme = Tema
web-theme-auto = Auto
web-theme-light = Claro
web-theme-dark = Escuro
web-tools = Ferramentas
web-tools-search = Buscar ferramentas
web-tools-none = Nenhuma ferramenta encontrada.
web-tools-try = Testar
web-tools-try-named = Testar { $title }
web-records = Registros
web-records-of = Registros de { $title }
web-records-none = Ainda não há registros.
web-records-saved = Salvo em
web-records-latest = Estes são os { $count } mais recentes.

# Signing in

web-sign-in = Entrar
web-sign-out = Sair
web-sign-in-heading = Entre no askback
web-sign-in-help = Abra o link que o askback mostrou ao iniciar ou cole um token.
web-sign-in-token = Token
web-sign-in-use-token = Usar um token
web-sign-in-unknown-token = Este token não pertence a este servidor.
web-sign-in-company = Entrar com a conta da empresa
web-sign-in-other-account = Entrar com outra conta
web-sign-in-used-link = Esse link já foi usado ou expirou. Obtenha um novo ou entre aqui.
web-sign-in-expired = O acesso demorou demais ou começou em outro navegador. Tente novamente.
web-sign-in-refused = Não foi possível entrar. Se você não cancelou, o administrador encontrará o motivo no log do askback.
web-sign-in-unreachable = O serviço de login da sua empresa está inacessível. Tente novamente em instantes.

# The secure page

web-page-not-loaded = Não foi possível carregar a pergunta
web-page-sign-in = Entre para responder
web-page-sign-in-reason = Só a pessoa a quem a pergunta foi feita pode vê-la.
web-page-sign-in-help = Cole o seu token. Se o askback é executado dentro do seu cliente MCP, execute { $command } em um terminal. Ele mostra um link.
web-page-absent = Essa pergunta não existe
web-page-absent-reason = Ela já foi encerrada ou foi feita a outra pessoa.
web-page-absent-help = Se você tem outra conta, entre com o token dela.
web-page-signed-in-as = Sessão iniciada como { $user }
web-page-question-changed = A pergunta mudou, por isso a sua resposta não foi usada. Confira e responda novamente.
web-page-close = Você pode fechar esta página e voltar à sua conversa.
web-page-back = Voltar ao chat

# The MCP App. It adds the "say" messages to the conversation as the user's own words.

web-app-cancelled = Cancelado.
web-app-not-loaded = Não foi possível carregar o formulário. Responda na conversa.
web-app-host-refused = Tente novamente ou peça ao assistente outra forma de responder. O aplicativo informou: { $reason }
web-app-no-response = Não houve resposta.
web-app-page-not-opened = A página não abriu. Copie o link para o seu navegador.
web-app-answered = Já respondi
web-app-tell-assistant = Diga ao assistente que você respondeu, para que ele continue.
web-app-assistant-told = O assistente foi avisado.
web-app-say-answered-on-page = Respondi a “{ $title }” na página segura. Continue, por favor.
web-app-say-answered = Respondi a “{ $title }”.
web-app-say-declined = Recusei “{ $title }”.
web-app-say-carry-on = Continue a partir do resultado, por favor.

# Insights, which only owners see

web-insights = Estatísticas
web-insights-period = Período
web-insights-today = Hoje
web-insights-last-days = Últimos { $count } dias
web-insights-all-time = Desde o início
web-insights-tool = Ferramenta
web-insights-all-tools = Todas as ferramentas
web-insights-refresh = Atualizar
web-insights-no-match = Nenhuma chamada corresponde
web-insights-no-match-help = Escolha um período maior ou outra ferramenta.
web-insights-no-calls = Ainda não há chamadas
web-insights-no-calls-help = Quando as suas ferramentas forem usadas, esta página mostrará com que frequência perguntam, onde os usuários desistem e quais campos melhorar. Ela guarda os nomes dos campos, nunca os valores.
web-insights-try-tool = Testar uma ferramenta no chat
web-insights-calls = Chamadas
web-insights-completed = Concluídas
web-insights-errors = Erros
web-insights-refused = Recusas
web-insights-abandoned = Abandonos
web-insights-open = Abertas
web-insights-questions = Perguntas
web-insights-still-open = { $count } ainda em aberto
web-insights-of-ended =
    { $count ->
        [one] { $part } de { $count } chamada encerrada
       *[other] { $part } de { $count } chamadas encerradas
    }
web-insights-per-call = por chamada concluída
web-insights-time = Tempo de resposta
web-insights-time-mean =
    { $count ->
        [one] média de { $count } resposta
       *[other] média de { $count } respostas
    }
web-insights-time-note = De uma pergunta até a resposta.
web-insights-time-none = Nenhuma pergunta foi respondida.
web-insights-seconds = { $amount } s
web-insights-minutes = { $amount } min
web-insights-up-to = Até { $time }
web-insights-over = Mais de { $time }
web-insights-approaches = Chamadas por abordagem
web-insights-approaches-note = O que o askback fez primeiro em cada chamada. Os dias estão em UTC.
web-insights-approach = Abordagem
web-insights-approach-ran = Executou sem perguntar
web-insights-approach-words = Perguntou por texto
web-insights-approach-form = Perguntou com formulário ou página
web-insights-per-days =
    { $count ->
        [one] por dia
       *[other] a cada { $count } dias
    }
web-insights-chart = Chamadas { $period }, no máximo { $count }. Os números vêm a seguir.
web-insights-peak =
    { $count ->
        [one] Pico: { $count } chamada { $period }
       *[other] Pico: { $count } chamadas { $period }
    }
web-insights-column =
    { $count ->
        [one] { $dates }: { $count } chamada
       *[other] { $dates }: { $count } chamadas
    }
web-insights-as-table = Mostrar como tabela
web-insights-by-date = Chamadas por data
web-insights-date = Data
web-insights-endings = Como as chamadas terminaram
web-insights-endings-note = As taxas excluem as chamadas abertas. Uma chamada é abandonada quando a pergunta expira sem resposta.
web-insights-endings-table = Resultados por abordagem
web-insights-completion = Conclusão
web-insights-error-rate = Taxa de erro
web-insights-accuracy = Precisão das decisões
web-insights-accuracy-note = Com base no que os usuários mantiveram e alteraram.
web-insights-values-right = Valores lidos corretamente
web-insights-values-changed =
    { $count ->
        [one] Os usuários alteraram { $part } de { $count } valor conferido.
       *[other] Os usuários alteraram { $part } de { $count } valores conferidos.
    }
web-insights-questions-needed = Perguntas necessárias
web-insights-questions-needless =
    { $count ->
        [one] Em { $part } de { $count } resposta, só se confirmou o que já estava preenchido.
       *[other] Em { $part } de { $count } respostas, só se confirmou o que já estava preenchido.
    }
web-insights-values-unchecked =
    { $count ->
        [one] { $count } valor foi usado sem perguntar. Esses valores nunca são conferidos, por isso não contam como certos nem como errados.
       *[other] { $count } valores foram usados sem perguntar. Esses valores nunca são conferidos, por isso não contam como certos nem como errados.
    }
web-insights-tune = Execute { $command } para ponderar valores errados e perguntas desnecessárias e obter um limiar para cada ferramenta.
web-insights-channels = Como os usuários preferem responder
web-insights-channels-note = “Escolhido” conta as vezes em que um usuário pediu um canal ou mudou para ele.
web-insights-channels-table = Perguntas por canal
web-insights-channel = Canal
web-insights-channel-form = Formulário
web-insights-channel-words = Texto
web-insights-channel-page = Página
web-insights-asked = Perguntas
web-insights-chosen = Escolhido
web-insights-answered = Respostas
web-insights-never-shown = Sem exibição
web-insights-fields = Campos a melhorar
web-insights-fields-note = Se falta com frequência, tente um valor padrão. Se é muito corrigido ou abandonado, tente uma descrição mais clara ou opções.
web-insights-fields-none = Nenhum campo faltou nem foi corrigido ou abandonado.
web-insights-fields-table = Contagem por campo
web-insights-fields-fewer = Mostrar menos
web-insights-fields-all = Mostrar { $count } campos
web-insights-field = Campo
web-insights-in-tool = em { $tool }
web-insights-missing = Ausente
web-insights-corrected = Corrigido
web-insights-clients = Clientes que não exibem os formulários
web-insights-clients-note = Clientes MCP que receberam um formulário e não o exibiram.
web-insights-clients-none = Nenhum cliente deixou de exibir um formulário.
web-insights-clients-table = Formulários por cliente
web-insights-client = Cliente
web-insights-forms-sent = Formulários enviados
web-insights-share = Proporção
