## Web pages

# Used on several pages

web-needs-javascript = Esta página necesita JavaScript.
web-yes = Sí
web-no = No
web-close = Cerrar
web-cancel = Cancelar
web-retry = Reintentar
web-loading = Cargando…
web-working = Procesando…
web-unreachable = No se puede conectar con askback. Compruebe que está en marcha e inténtelo de nuevo.
web-server-status = El servidor respondió con el estado { $status }.

# The form

web-form-submit = Enviar
web-form-approve = Aprobar
web-form-decline = Rechazar
web-form-required = obligatorio
web-form-choose = Elegir…
web-form-none = Ninguno
web-form-clear-choice = Borrar selección
web-form-own-answer = ¿Ninguna de las anteriores? Escriba aquí su respuesta
web-form-show = Mostrar
web-form-hide = Ocultar
web-form-show-field = Mostrar { $title }
web-form-hide-field = Ocultar { $title }
web-form-unfinished = Complete o borre «{ $title }».
web-form-needs-answer = Este campo necesita una respuesta.
web-form-summary = Lo que se va a hacer
web-form-empty = (vacío)
web-form-secret-destination = Su dato secreto se envía a { $host }. Ningún modelo de IA lo ve.
web-form-answer-on-page = Responda en la página segura de askback, no en esta conversación.
web-form-open-page = Abrir la página segura
web-mark-unsure = Compruébelo
web-mark-message = De su mensaje
web-mark-conversation = De antes
web-hint-remembered = Se guardará cifrado para la próxima vez.
web-hint-lines = Uno por línea
web-hint-json = En JSON
web-hint-at-least = Como mínimo { $minimum }
web-hint-at-most = Como máximo { $maximum }
web-hint-between = De { $minimum } a { $maximum }
web-time-up = Se acabó el tiempo
web-time-seconds =
    { $count ->
        [one] Queda { $count } s
       *[other] Quedan { $count } s
    }
web-time-minutes =
    { $count ->
        [one] Queda { $count } min
       *[other] Quedan { $count } min
    }
web-time-hours = Quedan { $count } h

# Where a call stands

web-status-running = En curso
web-status-asking = Esperando su respuesta
web-status-done = Hecho
web-status-declined = Rechazado
web-status-cancelled = Cancelado
web-status-expired = Caducado
web-status-no-match = Ninguna herramienta sirve
web-status-failed = Ha fallado
web-status-unknown = Puede haberse ejecutado

# The chat. A placeholder must fit on one line of a phone.

web-chat = Chat
web-chat-not-loaded = No se pudo cargar el chat
web-chat-messages = Mensajes
web-chat-message = Mensaje
web-chat-you = Usted
web-chat-assistant = Asistente
web-chat-send = Enviar mensaje
web-chat-stop = Detener
web-chat-continue = Continuar
web-chat-copy = Copiar
web-chat-copied = Copiado
web-chat-placeholder = Diga qué necesita…
web-chat-placeholder-form = O responda aquí…
web-chat-placeholder-words = Escriba su respuesta…
web-chat-placeholder-page = No escriba secretos aquí
web-chat-suggestions = Respuestas sugeridas
web-chat-to-latest = Ir al último mensaje
web-chat-reconnecting = Se perdió la conexión. Reconectando…
web-chat-gone = Esta conversación ya no está
web-chat-gone-reason = Se eliminó o pertenece a otra persona. { $link }.
web-chat-gone-link = Empiece una nueva
web-welcome = ¿Qué desea hacer?
web-welcome-help = Dígalo con sus propias palabras. Se le preguntará lo que falte.
web-welcome-examples = Solicitudes de ejemplo
web-welcome-no-model = No hay ningún modelo conectado, así que pida las cosas de una en una y en inglés. Para conectar uno, inicie askback con { $setting }.
web-call = Llamada a herramienta: { $title }
web-call-arguments = Argumentos
web-call-result = Resultado
web-call-selected = Parámetros elegidos

# Around the chat

web-menu = Menú
web-shortcuts = Accesos directos
web-skip-to-chat = Saltar al chat
web-model = Modelo: { $name }
web-sidebar = Barra lateral
web-new-chat = Nuevo chat
web-conversations = Conversaciones
web-conversations-none = Aún no hay conversaciones.
web-delete = Eliminar
web-delete-named = Eliminar «{ $title }»
web-delete-question = ¿Eliminar esta conversación?
web-delete-warning = «{ $title }» se eliminará para siempre. Lo que hicieron sus herramientas no se deshace.
web-prefer = Preguntas
web-prefer-forms = Formulario
web-prefer-words = Texto
web-theme = Tema
web-theme-auto = Auto
web-theme-light = Claro
web-theme-dark = Oscuro
web-tools = Herramientas
web-tools-search = Buscar herramientas
web-tools-none = No se encontraron herramientas.
web-tools-try = Probar
web-tools-try-named = Probar { $title }
web-records = Registros
web-records-of = Registros de { $title }
web-records-none = Aún no hay registros.
web-records-saved = Guardado
web-records-latest = Estos son los { $count } más recientes.

# Signing in

web-sign-in = Iniciar sesión
web-sign-out = Cerrar sesión
web-sign-in-heading = Inicie sesión en askback
web-sign-in-help = Abra el enlace que askback mostró al iniciarse o pegue un token.
web-sign-in-token = Token
web-sign-in-use-token = Usar un token
web-sign-in-unknown-token = Este token no es de este servidor.
web-sign-in-company = Iniciar sesión con su cuenta de empresa
web-sign-in-other-account = Iniciar sesión con otra cuenta
web-sign-in-used-link = Ese enlace ya se usó o ha caducado. Obtenga uno nuevo o inicie sesión aquí.
web-sign-in-expired = El inicio de sesión tardó demasiado o empezó en otro navegador. Inténtelo de nuevo.
web-sign-in-refused = No se inició la sesión. Si no la canceló, el administrador verá el motivo en el registro de askback.
web-sign-in-unreachable = No se puede conectar con el servicio de inicio de sesión de su empresa. Inténtelo de nuevo en un momento.

# The secure page

web-page-not-loaded = No se pudo cargar la pregunta
web-page-sign-in = Inicie sesión para responder
web-page-sign-in-reason = Solo la persona a quien se hizo esta pregunta puede verla.
web-page-sign-in-help = Pegue su token. Si askback se ejecuta dentro de su cliente MCP, ejecute { $command } en un terminal. Mostrará un enlace.
web-page-absent = Esa pregunta no existe
web-page-absent-reason = Ya terminó o se le hizo a otra persona.
web-page-absent-help = Si tiene otra cuenta, inicie sesión con su token.
web-page-signed-in-as = Sesión iniciada como { $user }
web-page-question-changed = La pregunta cambió, así que no se usó su respuesta. Revísela y responda de nuevo.
web-page-close = Puede cerrar esta página y volver a su conversación.
web-page-back = Volver al chat

# The MCP App. It adds the "say" messages to the conversation as the user's own words.

web-app-cancelled = Cancelado.
web-app-not-loaded = No se pudo cargar el formulario. Responda en la conversación.
web-app-host-refused = Inténtelo de nuevo o pida al asistente otra forma de responder. La aplicación indicó: { $reason }
web-app-no-response = No hubo respuesta.
web-app-page-not-opened = La página no se abrió. Copie el enlace en su navegador.
web-app-answered = Ya he respondido
web-app-tell-assistant = Dígale al asistente que ya ha respondido, para que continúe.
web-app-assistant-told = Se ha avisado al asistente.
web-app-say-answered-on-page = He respondido a «{ $title }» en la página segura. Continúe, por favor.
web-app-say-answered = He respondido a «{ $title }».
web-app-say-declined = He rechazado «{ $title }».
web-app-say-carry-on = Continúe a partir del resultado, por favor.

# Insights, which only owners see

web-insights = Estadísticas
web-insights-period = Periodo
web-insights-today = Hoy
web-insights-last-days = Últimos { $count } días
web-insights-all-time = Desde el inicio
web-insights-tool = Herramienta
web-insights-all-tools = Todas las herramientas
web-insights-refresh = Actualizar
web-insights-no-match = Ninguna llamada coincide
web-insights-no-match-help = Elija un periodo más largo u otra herramienta.
web-insights-no-calls = Aún no hay llamadas
web-insights-no-calls-help = Cuando se usen sus herramientas, esta página mostrará cuánto preguntan, dónde abandonan los usuarios y qué campos mejorar. Guarda los nombres de los campos, nunca sus valores.
web-insights-try-tool = Probar una herramienta en el chat
web-insights-calls = Llamadas
web-insights-completed = Completadas
web-insights-errors = Errores
web-insights-refused = Rechazos
web-insights-abandoned = Abandonos
web-insights-open = Abiertas
web-insights-questions = Preguntas
web-insights-still-open = { $count } sin terminar
web-insights-of-ended =
    { $count ->
        [one] { $part } de { $count } llamada terminada
       *[other] { $part } de { $count } llamadas terminadas
    }
web-insights-per-call = por llamada completada
web-insights-time = Tiempo de respuesta
web-insights-time-mean =
    { $count ->
        [one] media de { $count } respuesta
       *[other] media de { $count } respuestas
    }
web-insights-time-note = Desde una pregunta hasta su respuesta.
web-insights-time-none = No se ha respondido ninguna pregunta.
web-insights-seconds = { $amount } s
web-insights-minutes = { $amount } min
web-insights-up-to = Hasta { $time }
web-insights-over = Más de { $time }
web-insights-approaches = Llamadas por método
web-insights-approaches-note = Lo primero que hizo askback con cada llamada. Los días son en UTC.
web-insights-approach = Método
web-insights-approach-ran = Ejecutó sin preguntar
web-insights-approach-words = Preguntó por texto
web-insights-approach-form = Preguntó con formulario o página
web-insights-per-days =
    { $count ->
        [one] por día
       *[other] cada { $count } días
    }
web-insights-chart = Llamadas { $period }, como máximo { $count }. Siguen las cifras.
web-insights-peak =
    { $count ->
        [one] Máximo: { $count } llamada { $period }
       *[other] Máximo: { $count } llamadas { $period }
    }
web-insights-column =
    { $count ->
        [one] { $dates }: { $count } llamada
       *[other] { $dates }: { $count } llamadas
    }
web-insights-as-table = Mostrar como tabla
web-insights-by-date = Llamadas por fecha
web-insights-date = Fecha
web-insights-endings = Cómo terminaron las llamadas
web-insights-endings-note = Las tasas excluyen las llamadas abiertas. Una llamada se abandona cuando su pregunta caduca sin respuesta.
web-insights-endings-table = Resultados por método
web-insights-completion = Tasa de éxito
web-insights-error-rate = Tasa de error
web-insights-accuracy = Acierto de las decisiones
web-insights-accuracy-note = Según lo que los usuarios mantuvieron y cambiaron.
web-insights-values-right = Valores leídos correctamente
web-insights-values-changed =
    { $count ->
        [one] Los usuarios cambiaron { $part } de { $count } valor revisado.
       *[other] Los usuarios cambiaron { $part } de { $count } valores revisados.
    }
web-insights-questions-needed = Preguntas necesarias
web-insights-questions-needless =
    { $count ->
        [one] En { $part } de { $count } respuesta solo se confirmó lo ya rellenado.
       *[other] En { $part } de { $count } respuestas solo se confirmó lo ya rellenado.
    }
web-insights-values-unchecked =
    { $count ->
        [one] { $count } valor se usó sin preguntar. Esos valores nunca se revisan, así que no cuentan como aciertos ni como errores.
       *[other] { $count } valores se usaron sin preguntar. Esos valores nunca se revisan, así que no cuentan como aciertos ni como errores.
    }
web-insights-tune = Ejecute { $command } para sopesar los valores erróneos frente a las preguntas innecesarias y obtener un umbral para cada herramienta.
web-insights-channels = Cómo prefieren responder los usuarios
web-insights-channels-note = «Elegido» cuenta las veces que un usuario pidió un canal o cambió a él.
web-insights-channels-table = Preguntas por canal
web-insights-channel = Canal
web-insights-channel-form = Formulario
web-insights-channel-words = Texto
web-insights-channel-page = Página
web-insights-asked = Preguntas
web-insights-chosen = Elegido
web-insights-answered = Respuestas
web-insights-never-shown = Sin mostrar
web-insights-fields = Campos que mejorar
web-insights-fields-note = Si falta a menudo, pruebe un valor predeterminado. Si se corrige o abandona a menudo, pruebe una descripción más clara u opciones.
web-insights-fields-none = Ningún campo ha faltado ni se ha corregido o abandonado.
web-insights-fields-table = Recuento por campo
web-insights-fields-fewer = Mostrar menos
web-insights-fields-all = Mostrar { $count } campos
web-insights-field = Campo
web-insights-in-tool = en { $tool }
web-insights-missing = Faltante
web-insights-corrected = Corregido
web-insights-clients = Clientes que no muestran los formularios
web-insights-clients-note = Clientes MCP que recibieron un formulario y no lo mostraron.
web-insights-clients-none = Ningún cliente ha dejado de mostrar un formulario.
web-insights-clients-table = Formularios por cliente
web-insights-client = Cliente
web-insights-forms-sent = Formularios enviados
web-insights-share = Proporción
