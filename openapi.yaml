openapi: 3.1.0
info:
  title: Backline
  version: '1'
  description: |
    Backline hosts board games that are played over days. Every decision is a pick from a short list:
    read a match, and if it has a `prompt`, sign one of its `choices` and post it as a move.

    Expect new fields, games, and kinds of event and prompt, and ignore those you don't know. Errors
    are RFC 9457 problem documents with a stable `code`. A body can have up to 64 KB.

    ## Signing

    A signature is the hex HMAC-SHA256 of some lines joined by `\n`, with no final newline, keyed with
    the seat's `signing_key` as UTF-8 text.

    | Request | Lines |
    |---|---|
    | A move | `v1`, match id, seat, turn, choice, nonce |
    | A plan | `plan-v1`, match id, seat, revision, then `slot=pick,pick` for each entry in order |
    | An action | `action-v1`, match id, seat, revision, action, value (an empty line for none) |
tags:
- name: server
  description: What this server is and hosts.
- name: matches
  description: Creating and following matches.
- name: playing
  description: Moves, plans and other signed actions of a seat.
- name: organising
  description: The organiser's controls. Every player is told of each use.
paths:
  /healthz:
    get:
      responses:
        '200':
          description: Redis answers.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Check the server's health
      tags:
      - server
      operationId: getHealth
      security: []
  /openapi.yaml:
    get:
      responses:
        '200':
          description: This document.
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Fetch this document
      tags:
      - server
      operationId: getSpec
      security: []
  /v1/games:
    get:
      responses:
        '200':
          description: The games.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Games'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: List the games, with their seat ranges, options and bots
      tags:
      - server
      operationId: listGames
      security: []
  /v1/matches:
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value. `invalid-content`: The card set or map has faults.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '201':
          description: The match, with the credentials of its client seats.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewMatch'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: These credentials don''t allow that.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MatchRequest'
      summary: Create a match
      description: Each mail seat gets one invitation, and the match starts when all have accepted.
      tags:
      - matches
      operationId: createMatch
      security:
      - operatorKey: []
  /v1/matches/{match_id}:
    get:
      responses:
        '200':
          description: The match as this reader may know it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Read a match
      description: A seat's token gives that seat's view and prompt. Anyone else gets the spectator's
        view.
      tags:
      - matches
      operationId: getMatch
      security:
      - seatToken: []
      - organiserToken: []
      - {}
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/events:
    get:
      parameters:
      - in: query
        name: after
        description: The `number` of the last event that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
        required: false
      responses:
        '422':
          description: '`invalid`: A field is missing or has a wrong value.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '200':
          description: The next events that this reader may see.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Events'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Read what has happened
      tags:
      - matches
      operationId: listEvents
      security:
      - seatToken: []
      - organiserToken: []
      - {}
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/moves:
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value. `choice-not-offered`: That choice is not offered.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '202':
          description: The move is stored, or was already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AcceptedMove'
        '401':
          description: '`bad-signature`: The signature doesn''t match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `wrong-turn`: That
            is not the current turn. `turn-closed`: The turn has closed. `seat-not-asked`: This seat is
            not asked in this turn. `answer-final`: The answer can''t be changed again. `nonce-reused`:
            The nonce was used for another move. `wrong-standing`: That can''t be done with this seat
            now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Move'
      summary: Make a move
      description: |-
        The checks run in this order: the body's shape, the signature, a repeat, the turn, the choice.
        The same signed move again changes nothing and gets 202, so a retry is always safe.
      tags:
      - playing
      operationId: makeMove
      security: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/plan:
    get:
      responses:
        '200':
          description: The seat's plan, and what it may hold.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Plan'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Read your plan
      description: A plan holds answers given ahead of time. Nobody else can read it.
      tags:
      - playing
      operationId: getPlan
      security:
      - seatToken: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value. `impossible-plan`: The plan can''t be followed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '202':
          description: The plan is stored, or was already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AcceptedAction'
        '401':
          description: '`bad-signature`: The signature doesn''t match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `stale-revision`:
            The revision must rise with each signed action. `wrong-standing`: That can''t be done with
            this seat now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanChange'
      summary: Change your plan
      description: If the plan answers a question that is open now, it is played at once.
      tags:
      - playing
      operationId: changePlan
      security: []
  /v1/matches/{match_id}/actions:
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '202':
          description: The action is stored, or was already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AcceptedAction'
        '401':
          description: '`bad-signature`: The signature doesn''t match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `stale-revision`:
            The revision must rise with each signed action. `wrong-standing`: That can''t be done with
            this seat now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatAction'
      summary: Join, talk, name your band, go on vacation, take your seat back, or resign
      tags:
      - playing
      operationId: takeAction
      security: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/pause:
    post:
      responses:
        '200':
          description: The match, as a spectator sees it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `turn-closed`: The
            turn has closed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Pause a match
      description: One that stays paused for 90 days is abandoned.
      tags:
      - organising
      operationId: pauseMatch
      security:
      - organiserToken: []
      - operatorKey: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/resume:
    post:
      responses:
        '200':
          description: The match, as a spectator sees it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `turn-closed`: The
            turn has closed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: Resume a paused match, with a whole turn's time for those awaited
      tags:
      - organising
      operationId: resumeMatch
      security:
      - organiserToken: []
      - operatorKey: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/extend:
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '200':
          description: The match, as a spectator sees it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `turn-closed`: The
            turn has closed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Extension'
      summary: Move the present deadline out
      tags:
      - organising
      operationId: extendDeadline
      security:
      - organiserToken: []
      - operatorKey: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/end:
    post:
      responses:
        '200':
          description: The match, as a spectator sees it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`unknown-match`: There is no such match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `turn-closed`: The
            turn has closed.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      summary: End a match without a result
      tags:
      - organising
      operationId: endMatch
      security:
      - organiserToken: []
      - operatorKey: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/matches/{match_id}/seats/{seat}/substitute:
    post:
      responses:
        '422':
          description: '`malformed-json`: The body is not valid JSON. `invalid`: A field is missing or
            has a wrong value.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '200':
          description: The seat, with its credentials if it is a client seat.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewSeat'
        '401':
          description: '`bad-credentials`: The bearer token is missing or wrong.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`forbidden`: These credentials don''t allow that.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not-found`: There is nothing at this address. `unknown-match`: There is no such
            match.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`match-not-active`: The match is not being played just now. `wrong-standing`:
            That can''t be done with this seat now.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too-large`: The body is too large.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate-limited`: Too many requests.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: '`unavailable`: The store can''t be reached or can''t take writes.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Substitute'
      summary: Give a seat to someone else
      description: |-
        Only a seat that is resigned, minded by a bot or not yet taken can be given away. Its old
        credentials stop working, and its pending answer and plan are erased.
      tags:
      - organising
      operationId: substitute
      security:
      - organiserToken: []
      - operatorKey: []
    parameters:
    - in: path
      name: match_id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: seat
      required: true
      schema:
        type: integer
        minimum: 0
components:
  securitySchemes:
    operatorKey:
      type: http
      scheme: bearer
      description: The server's `BACKLINE_OPERATOR_KEY`.
    seatToken:
      type: http
      scheme: bearer
      description: Reads one seat's view, events and plan. It can't move.
    organiserToken:
      type: http
      scheme: bearer
      description: Manages one match, and reads what a spectator may.
  schemas:
    Fault:
      type: object
      properties:
        field:
          type: string
          description: A path such as `seats.1.email`.
        detail:
          type: string
          description: What is wrong there.
      required:
      - detail
      - field
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
          description: Ends in the code.
        title:
          type: string
          description: The same for every problem with this code.
        status:
          type: integer
          description: The HTTP status.
        code:
          type: string
          description: 'Stable: branch on this.'
          enum:
          - bad-request
          - bad-credentials
          - bad-signature
          - forbidden
          - not-found
          - unknown-match
          - bad-link
          - method-not-allowed
          - match-not-active
          - match-not-finished
          - wrong-turn
          - turn-closed
          - seat-not-asked
          - answer-final
          - nonce-reused
          - stale-revision
          - wrong-standing
          - idempotency-conflict
          - too-large
          - unsupported-media-type
          - malformed-json
          - invalid
          - invalid-content
          - choice-not-offered
          - impossible-plan
          - rate-limited
          - internal-error
          - unavailable
        detail:
          type: string
          description: The cause, for a person.
        errors:
          type: array
          description: The fields at fault.
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - code
      - detail
      - status
      - title
      - type
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total:
          type: integer
          description: Total number of items.
        total_pages:
          type: integer
          description: Total number of pages.
        first_page:
          type: integer
          description: First available page number.
        last_page:
          type: integer
          description: Last available page number.
        page:
          type: integer
          description: Current page number.
        previous_page:
          type: integer
          description: Previous page number.
        next_page:
          type: integer
          description: Next page number.
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          description: Always `ok`.
      required:
      - status
      additionalProperties: false
    GameOption:
      type: object
      properties:
        name:
          type: string
          description: Its key in a match's `options`.
        description:
          type: string
          description: What it changes.
        default:
          type:
          - string
          - integer
        choices:
          type: array
          description: For an option that is a word.
          items:
            type: string
        minimum:
          type: integer
          description: For an option that is a number.
        maximum:
          type: integer
      required:
      - default
      - description
      - name
      additionalProperties: false
    Game:
      type: object
      properties:
        id:
          type: string
          description: Its name in requests.
        title:
          type: string
          description: Its name for people.
        description:
          type: string
          description: The game in a sentence.
        min_seats:
          type: integer
          description: The fewest seats.
        max_seats:
          type: integer
          description: The most seats.
        options:
          type: array
          description: What can be set when a match is created.
          items:
            $ref: '#/components/schemas/GameOption'
        bots:
          type: array
          description: The bots that can take a seat.
          items:
            type: string
        rules_version:
          type: integer
          description: Rises when a rule is corrected.
      required:
      - bots
      - description
      - id
      - max_seats
      - min_seats
      - options
      - rules_version
      - title
      additionalProperties: false
    Games:
      type: object
      properties:
        games:
          type: array
          description: Every game that this server hosts.
          items:
            $ref: '#/components/schemas/Game'
      required:
      - games
      additionalProperties: false
    SeatRequest:
      type: object
      properties:
        name:
          type: string
          description: Shown to everyone.
          maxLength: 60
        email:
          type:
          - string
          - 'null'
          description: Never shown to other players.
        bot:
          type:
          - string
          - 'null'
          description: One of the game's `bots`.
        band:
          type:
          - string
          - 'null'
          description: The band's name.
          maxLength: 60
        time_zone:
          type:
          - string
          - 'null'
          description: An IANA name, for deadlines in mail.
        joins:
          type: boolean
          description: 'A client seat only: the match waits for its `join` action, which can add randomness
            to the deal after the commitment is published.'
      required:
      - name
      additionalProperties: false
    MatchRequest:
      type: object
      properties:
        game:
          type: string
          description: A game's `id`.
        seats:
          type: array
          maxItems: 20
          description: Numbered from 0 in this order. The game draws the order of play.
          items:
            $ref: '#/components/schemas/SeatRequest'
        options:
          description: Options left out take their defaults.
          $ref: '#/components/schemas/Options'
        content:
          type:
          - string
          - 'null'
          description: A card set or map as TOML, in place of the built-in one.
        turn_seconds:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: 'The time for each turn: 300 (1 for the operator) to 2592000.'
        time_zone:
          type: string
          description: An IANA name. It decides when the weekend is.
        skip_weekends:
          type: boolean
          description: Leave Saturdays and Sundays off the clock.
        invite:
          type: boolean
          description: The operator may send false, to vouch for every address.
        private:
          type: boolean
          description: Only players and the organiser may watch.
        organiser:
          type:
          - string
          - 'null'
          description: An address that is told of trouble.
      required:
      - game
      - seats
      additionalProperties: false
    NewSeat:
      type: object
      properties:
        seat:
          type: integer
          description: Its number.
        name:
          type: string
          description: Its player's name.
        token:
          type: string
          description: A client seat's bearer token, which only reads.
        signing_key:
          type: string
          description: A client seat's key for moves. Shown this once.
      required:
      - name
      - seat
      additionalProperties: false
    NewMatch:
      type: object
      properties:
        id:
          type: string
          description: Unguessable. Whoever has it may watch, unless the match is private.
        seats:
          type: array
          description: In the order given.
          items:
            $ref: '#/components/schemas/NewSeat'
        organiser_token:
          type: string
          description: A bearer token that manages the match and reads no secrets.
        commitment:
          type: string
          description: SHA-256 of the server's secret for this match, in hex.
      required:
      - commitment
      - id
      - organiser_token
      - seats
      additionalProperties: false
    Seat:
      type: object
      properties:
        seat:
          type: integer
          description: Its number.
        name:
          type: string
          description: Its player's name.
        band:
          type:
          - string
          - 'null'
          description: Its band's name.
        kind:
          type: string
          description: The credentials of a `client` seat were handed to the match's creator or organiser.
          enum:
          - mail
          - client
          - bot
        standing:
          type: string
          description: Once the match has begun, a bot plays any seat that is not `playing`.
          enum:
          - open
          - invited
          - declined
          - playing
          - minded
          - resigned
        away_until:
          type:
          - string
          - 'null'
          format: date-time
          description: The end of a vacation.
      required:
      - away_until
      - band
      - kind
      - name
      - seat
      - standing
      additionalProperties: false
    Choice:
      type: object
      properties:
        id:
          type: string
          description: What to send as the move's `choice`.
        label:
          type: string
          description: The choice in words.
        details:
          oneOf:
          - $ref: '#/components/schemas/ChoiceDetails'
          - type: 'null'
      required:
      - details
      - id
      - label
      additionalProperties: false
    Prompt:
      type: object
      properties:
        kind:
          type: string
          description: The sort of decision. Expect new kinds.
        question:
          type: string
          description: The question in words.
        help:
          type: string
          description: A sentence for a newcomer.
        sealed:
          type: boolean
          description: A sealed answer stays secret, and can be changed until the turn closes.
        default:
          type: string
          description: The choice that is played at the deadline.
        answer:
          type:
          - string
          - 'null'
          description: The reader's own stored choice.
        plan_fault:
          type:
          - string
          - 'null'
          description: Why the reader's plan could not answer.
        choices:
          type: array
          description: Every allowed answer.
          items:
            $ref: '#/components/schemas/Choice'
      required:
      - answer
      - choices
      - default
      - help
      - kind
      - plan_fault
      - question
      - sealed
      additionalProperties: false
    ScorePart:
      type: object
      properties:
        label:
          type: string
          description: Where the points came from.
        points:
          type: integer
          description: How many.
      required:
      - label
      - points
      additionalProperties: false
    Score:
      type: object
      properties:
        seat:
          type: integer
          description: Whose score it is.
        total:
          type: integer
          description: The sum of the breakdown.
        breakdown:
          type: array
          description: The points by source.
          items:
            $ref: '#/components/schemas/ScorePart'
      required:
      - breakdown
      - seat
      - total
      additionalProperties: false
    Outcome:
      type: object
      properties:
        winners:
          type: array
          description: More than one seat for a shared win.
          items:
            type: integer
        scores:
          type: array
          description: In seat order.
          items:
            $ref: '#/components/schemas/Score'
        note:
          type:
          - string
          - 'null'
          description: Explains a tie-break or an early end.
      required:
      - note
      - scores
      - winners
      additionalProperties: false
    Match:
      type: object
      properties:
        id:
          type: string
          description: The match's id.
        game:
          type: string
          description: The game's id. Expect new games.
        options:
          $ref: '#/components/schemas/Options'
        turn_seconds:
          type: integer
          description: The time for each turn.
        commitment:
          type: string
          description: SHA-256 of the server's secret for this match, in hex.
        status:
          type: string
          description: Where the match stands.
          enum:
          - inviting
          - active
          - paused
          - finished
          - abandoned
        status_reason:
          type:
          - string
          - 'null'
          description: One of seat-declined, invitations-expired, everyone-quiet, paused-by-organiser,
            ended-by-organiser, set-aside; expect more.
        seats:
          type: array
          description: Everyone at the table.
          items:
            $ref: '#/components/schemas/Seat'
        seat:
          type:
          - integer
          - 'null'
          description: The reader's seat, or null for a spectator.
        turn:
          type: integer
          description: Counts from 1, and is 0 before the start. It moves when a turn resolves.
        waiting_for:
          type: array
          description: The seats asked that have not answered.
          items:
            type: integer
        deadline:
          type:
          - string
          - 'null'
          format: date-time
        view:
          description: Null before the start.
          oneOf:
          - $ref: '#/components/schemas/View'
          - type: 'null'
        prompt:
          anyOf:
          - $ref: '#/components/schemas/Prompt'
          - type: 'null'
        outcome:
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
      required:
      - commitment
      - deadline
      - game
      - id
      - options
      - outcome
      - prompt
      - seat
      - seats
      - status
      - status_reason
      - turn
      - turn_seconds
      - view
      - waiting_for
      additionalProperties: false
    Event:
      type: object
      properties:
        number:
          type: integer
          description: Counts this reader's events alone, from 1.
        turn:
          type: integer
          description: The turn in which it happened; 0 is before the first.
        at:
          type: string
          format: date-time
        kind:
          type: string
          description: The same as `details.kind`. Expect new kinds.
        text:
          type: string
          description: The event in words.
        private:
          type: boolean
          description: Whether spectators can't see it.
        details:
          $ref: '#/components/schemas/EventDetails'
      required:
      - at
      - details
      - kind
      - number
      - private
      - text
      - turn
      additionalProperties: false
    Events:
      type: object
      properties:
        events:
          type: array
          description: Up to 200, oldest first.
          items:
            $ref: '#/components/schemas/Event'
        more:
          type: boolean
          description: Whether to ask again at once, after the last of these.
      required:
      - events
      - more
      additionalProperties: false
    Move:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The seat that signed.
        signature:
          type: string
          maxLength: 128
          description: HMAC-SHA256 in hex. See *Signing*.
        turn:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The turn that this answers.
        choice:
          type: string
          pattern: ^[a-z0-9-]{1,64}$
          description: An offered choice's `id`.
        nonce:
          type: string
          pattern: ^[A-Za-z0-9_-]{8,64}$
          description: New for each move, and the same for each retry of it.
      required:
      - choice
      - nonce
      - seat
      - signature
      - turn
      additionalProperties: false
    AcceptedMove:
      type: object
      properties:
        seat:
          type: integer
          description: The seat that moved.
        turn:
          type: integer
          description: The turn that it answered.
        choice:
          type: string
          description: What was stored.
        sequence:
          type: integer
          description: Counts the seat's moves. Within a turn, the highest is the one played.
      required:
      - choice
      - seat
      - sequence
      - turn
      additionalProperties: false
    Pick:
      type: object
      properties:
        id:
          type: string
          description: What to send among an entry's `picks`.
        label:
          type: string
          description: The pick in words.
      required:
      - id
      - label
      additionalProperties: false
    Slot:
      type: object
      properties:
        id:
          type: string
          description: What to send as an entry's `slot`.
        group:
          type: string
          description: A heading for slots that belong together.
        question:
          type: string
          description: The question in words.
        picks:
          type: array
          description: What it can hold.
          items:
            $ref: '#/components/schemas/Pick'
        most:
          type: integer
          description: How many picks it takes, in order of use.
        repeats:
          type: boolean
          description: Whether a pick may come twice.
        soon:
          type: boolean
          description: Whether the table will shortly wait for this seat if it stays empty.
      required:
      - group
      - id
      - most
      - picks
      - question
      - repeats
      - soon
      additionalProperties: false
    PlanEntry:
      type: object
      properties:
        slot:
          type: string
          pattern: ^[a-z0-9-]{1,64}$
          description: A slot's `id`.
        picks:
          type: array
          maxItems: 60
          description: Pick ids, in order. None withdraws the entry.
          items:
            type: string
            pattern: ^[a-z0-9-]{1,64}$
      required:
      - picks
      - slot
      additionalProperties: false
    Plan:
      type: object
      properties:
        revision:
          type: integer
          description: Of the seat's last signed plan or action.
        slots:
          type: array
          description: The questions that can be answered ahead of time.
          items:
            $ref: '#/components/schemas/Slot'
        entries:
          type: array
          description: The answers waiting to be used.
          items:
            $ref: '#/components/schemas/PlanEntry'
      required:
      - entries
      - revision
      - slots
      additionalProperties: false
    PlanChange:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The seat that signed.
        signature:
          type: string
          maxLength: 128
          description: HMAC-SHA256 in hex. See *Signing*.
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in plans and actions alike.
        entries:
          type: array
          maxItems: 40
          description: Slots that aren't named stay as they are.
          items:
            $ref: '#/components/schemas/PlanEntry'
      required:
      - entries
      - revision
      - seat
      - signature
      additionalProperties: false
    AcceptedAction:
      type: object
      properties:
        seat:
          type: integer
          description: The seat that signed.
        revision:
          type: integer
          description: The revision that was stored.
      required:
      - revision
      - seat
      additionalProperties: false
    SeatAction:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: The seat that signed.
        signature:
          type: string
          maxLength: 128
          description: HMAC-SHA256 in hex. See *Signing*.
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in plans and actions alike.
        action:
          type: string
          enum:
          - join
          - decline
          - name-band
          - say
          - vacation
          - take-back
          - resign
        value:
          type: string
          maxLength: 280
          description: For `join`, any randomness; for `name-band` and `say`, the text; for `vacation`,
            the number of days, with 0 to come back early.
      required:
      - action
      - revision
      - seat
      - signature
      additionalProperties: false
    Extension:
      type: object
      properties:
        seconds:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: 'How much later the deadline falls: up to 2592000.'
      required:
      - seconds
      additionalProperties: false
    Substitute:
      type: object
      properties:
        name:
          type: string
          description: Shown to everyone.
          maxLength: 60
        email:
          type:
          - string
          - 'null'
          description: Never shown to other players.
        bot:
          type:
          - string
          - 'null'
          description: One of the game's `bots`.
        band:
          type:
          - string
          - 'null'
          description: The band's name.
          maxLength: 60
        time_zone:
          type:
          - string
          - 'null'
          description: An IANA name, for deadlines in mail.
        joins:
          type: boolean
          description: 'A client seat only: the match waits for its `join` action, which can add randomness
            to the deal after the commitment is published.'
        invite:
          type: boolean
          description: The operator may send false, to vouch for the address.
      required:
      - name
      additionalProperties: false
    NewsSeatTaken:
      title: NewsSeatTaken
      description: A player accepted an invitation, or took an open seat.
      type: object
      properties:
        kind:
          type: string
          const: seat-taken
        seat:
          type: integer
      required:
      - kind
      - seat
    NewsSeatDeclined:
      title: NewsSeatDeclined
      description: A player declined an invitation.
      type: object
      properties:
        kind:
          type: string
          const: seat-declined
        seat:
          type: integer
      required:
      - kind
      - seat
    NewsPlayedForYou:
      title: NewsPlayedForYou
      description: An answer was given for the reader. Only that seat learns of it.
      type: object
      properties:
        kind:
          type: string
          const: played-for-you
        seat:
          type: integer
        choice:
          type: string
        label:
          type: string
        by:
          enum:
          - bot
          - deadline
          - plan
      required:
      - kind
      - seat
      - choice
      - label
      - by
    NewsSeatMinded:
      title: NewsSeatMinded
      description: A bot took over a seat whose player missed deadlines. The player can take it back.
      type: object
      properties:
        kind:
          type: string
          const: seat-minded
        seat:
          type: integer
      required:
      - kind
      - seat
    NewsSeatTakenBack:
      title: NewsSeatTakenBack
      description: A player took their seat back from the bot.
      type: object
      properties:
        kind:
          type: string
          const: seat-taken-back
        seat:
          type: integer
      required:
      - kind
      - seat
    NewsResigned:
      title: NewsResigned
      description: A player left for good. A bot plays the seat until the organiser gives it away.
      type: object
      properties:
        kind:
          type: string
          const: resigned
        seat:
          type: integer
      required:
      - kind
      - seat
    NewsSubstituted:
      title: NewsSubstituted
      description: The organiser gave a seat to someone else, and for a client seat held its credentials.
      type: object
      properties:
        kind:
          type: string
          const: substituted
        seat:
          type: integer
        seat_kind:
          enum:
          - bot
          - client
          - mail
      required:
      - kind
      - seat
      - seat_kind
    NewsVacationTaken:
      title: NewsVacationTaken
      description: A player went on vacation, or with 0 days came back early.
      type: object
      properties:
        kind:
          type: string
          const: vacation-taken
        seat:
          type: integer
        days:
          type: integer
      required:
      - kind
      - seat
      - days
    NewsBandNamed:
      title: NewsBandNamed
      description: A player named their band.
      type: object
      properties:
        kind:
          type: string
          const: band-named
        seat:
          type: integer
        band:
          type: string
      required:
      - kind
      - seat
      - band
    NewsSaid:
      title: NewsSaid
      description: A line of table talk.
      type: object
      properties:
        kind:
          type: string
          const: said
        seat:
          type: integer
        line:
          type: string
      required:
      - kind
      - seat
      - line
    NewsMatchPaused:
      title: NewsMatchPaused
      description: The match and its clock stopped.
      type: object
      properties:
        kind:
          type: string
          const: match-paused
        reason:
          enum:
          - ended-by-organiser
          - everyone-quiet
          - invitations-expired
          - paused-by-organiser
          - seat-declined
          - set-aside
      required:
      - kind
      - reason
    NewsMatchResumed:
      title: NewsMatchResumed
      description: The match goes on, with a fresh deadline.
      type: object
      properties:
        kind:
          type: string
          const: match-resumed
      required:
      - kind
    NewsDeadlineExtended:
      title: NewsDeadlineExtended
      description: The organiser moved the deadline out.
      type: object
      properties:
        kind:
          type: string
          const: deadline-extended
        seconds:
          type: integer
      required:
      - kind
      - seconds
    NewsMatchAbandoned:
      title: NewsMatchAbandoned
      description: The match ended with no outcome.
      type: object
      properties:
        kind:
          type: string
          const: match-abandoned
        reason:
          enum:
          - ended-by-organiser
          - everyone-quiet
          - invitations-expired
          - paused-by-organiser
          - seat-declined
          - set-aside
      required:
      - kind
      - reason
    NewsMatchFinished:
      title: NewsMatchFinished
      description: The match was played to its end.
      type: object
      properties:
        kind:
          type: string
          const: match-finished
        winners:
          type: array
          items:
            type: integer
      required:
      - kind
      - winners
    RockbandManagerView:
      title: RockbandManagerView
      description: |-
        A match of Rockband Manager, as one reader may know it.

        `round` is 1 to 5, or 0 in recruitment. `decision` is what `asked` must decide now, and null
        at the end. `turn_order` goes clockwise from this round's first player, or this auction's
        opener. `bands` is in seat order. `own` is null for a spectator. `face_up` and `auction` belong
        to recruitment, `rows` to the career. `prizes` are the awards at the end of this phase.
      type: object
      properties:
        game:
          type: string
          const: rockband-manager
        pace:
          $ref: '#/components/schemas/RockbandManagerPace'
        phase:
          $ref: '#/components/schemas/RockbandManagerPhase'
        round:
          type: integer
        decision:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerDecision'
          - type: 'null'
        asked:
          type: array
          items:
            type: integer
        turn_order:
          type: array
          items:
            type: integer
        own:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerOwnView'
          - type: 'null'
        bands:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerBandView'
        face_up:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerRockstarView'
        spares:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerSpareCount'
        auction:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerAuctionView'
          - type: 'null'
        rows:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerRowView'
        deck_size:
          type: integer
        prizes:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerAward'
      required:
      - game
      - pace
      - phase
      - round
      - decision
      - asked
      - turn_order
      - own
      - bands
      - face_up
      - spares
      - auction
      - rows
      - deck_size
      - prizes
    RockbandManagerPace:
      title: RockbandManagerPace
      enum:
      - classic
      - express
    RockbandManagerPhase:
      title: RockbandManagerPhase
      enum:
      - apex
      - debut
      - recruitment
    RockbandManagerDecision:
      title: RockbandManagerDecision
      description: What the table is waiting for. It is also the kind of each prompt.
      enum:
      - auction-bid
      - duel-bid
      - golden-opportunity
      - match-bid
      - open-auction
      - overdose
      - place-again
      - recruit-or-dismiss
      - select-card
    RockbandManagerOwnView:
      title: RockbandManagerOwnView
      description: |-
        What only the reader knows.

        Stacks are oldest first. `decibels` is the score if the match ended now. `drawn` holds the
        cards that a Golden Opportunity is offering.
      type: object
      properties:
        seat:
          type: integer
        envelopes:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerEnvelopeView'
        concerts:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerCardView'
        albums:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerCardView'
        album_points:
          type: integer
        decibels:
          type: integer
        drawn:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerCardView'
      required:
      - seat
      - envelopes
      - concerts
      - albums
      - album_points
      - decibels
      - drawn
    RockbandManagerEnvelopeView:
      title: RockbandManagerEnvelopeView
      description: 'A cash envelope: its worth in dollars, Contacts included, and what it scores if kept.'
      type: object
      properties:
        worth:
          type: integer
        decibels:
          type: integer
      required:
      - worth
      - decibels
    RockbandManagerCardView:
      title: RockbandManagerCardView
      description: |-
        A career card. `value` is as printed: a Concert's Decibels, an Album's points, or 0.

        `label` is the name with the value. An `immediate` Opportunity acts once and is discarded.
      type: object
      properties:
        name:
          type: string
        type:
          $ref: '#/components/schemas/RockbandManagerCardType'
        value:
          type: integer
        label:
          type: string
        effect:
          type: string
        opportunity:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerOpportunity'
          - type: 'null'
        immediate:
          type: boolean
      required:
      - name
      - type
      - value
      - label
      - effect
      - opportunity
      - immediate
    RockbandManagerCardType:
      title: RockbandManagerCardType
      enum:
      - album
      - concert
      - opportunity
    RockbandManagerOpportunity:
      title: RockbandManagerOpportunity
      enum:
      - Bootleg Records
      - Compilation
      - Connections
      - Contacts
      - Cool Ads
      - Fans
      - Golden Opportunity
      - Groupies
      - Hardcore!
      - Media Coverage
      - Overdose
      - Piracy
      - Private Concert
      - Quality Gear
      - Sabotage
      - Tax Audit
      - World Tour
    RockbandManagerBandView:
      title: RockbandManagerBandView
      description: What everyone can see of a player's area. Of a stack, that is its size and its top
        card.
      type: object
      properties:
        seat:
          type: integer
        rockstars:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerRockstarView'
        total:
          type: integer
        envelope_count:
          type: integer
        dismissals_left:
          type: integer
        concert_count:
          type: integer
        top_concert:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerCardView'
          - type: 'null'
        album_count:
          type: integer
        top_album:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerCardView'
          - type: 'null'
        opportunities:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerCardView'
        awards:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerAward'
      required:
      - seat
      - rockstars
      - total
      - envelope_count
      - dismissals_left
      - concert_count
      - top_concert
      - album_count
      - top_album
      - opportunities
      - awards
    RockbandManagerRockstarView:
      title: RockbandManagerRockstarView
      description: |-
        A Rockstar, with the band's bonuses counted in.

        Charisma, Talent and Opportunism are the furthest column in which they can take a Concert, an
        Album and an Opportunity. An `active` Rockstar is playing this round; a `used` one has played
        in this phase.
      type: object
      properties:
        name:
          type: string
        instrument:
          $ref: '#/components/schemas/RockbandManagerInstrument'
        charisma:
          type: integer
        talent:
          type: integer
        opportunism:
          type: integer
        total:
          type: integer
        used:
          type: boolean
        active:
          type: boolean
      required:
      - name
      - instrument
      - charisma
      - talent
      - opportunism
      - total
      - used
      - active
    RockbandManagerInstrument:
      title: RockbandManagerInstrument
      enum:
      - bass
      - drums
      - guitar
      - keyboard
      - vocals
    RockbandManagerAward:
      title: RockbandManagerAward
      description: An award and the Decibels that it scores.
      type: object
      properties:
        name:
          $ref: '#/components/schemas/RockbandManagerAwardName'
        decibels:
          type: integer
      required:
      - name
      - decibels
    RockbandManagerAwardName:
      title: RockbandManagerAwardName
      enum:
      - Best Rockband
      - Bronze Record
      - First Rockband
      - Gold Record
      - Most Promising
      - Silver Record
    RockbandManagerSpareCount:
      title: RockbandManagerSpareCount
      description: How many Rockstars of an instrument are in no band, a face-up one included.
      type: object
      properties:
        instrument:
          $ref: '#/components/schemas/RockbandManagerInstrument'
        count:
          type: integer
      required:
      - instrument
      - count
    RockbandManagerAuctionView:
      title: RockbandManagerAuctionView
      description: The auction so far. `price` is the highest bid, or 0; `to_speak` ends with the opener.
      type: object
      properties:
        rockstar:
          $ref: '#/components/schemas/RockbandManagerRockstarView'
        opener:
          type: integer
        bids:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerBid'
        price:
          type: integer
        leader:
          anyOf:
          - type: integer
          - type: 'null'
        to_speak:
          type: array
          items:
            type: integer
      required:
      - rockstar
      - opener
      - bids
      - price
      - leader
      - to_speak
    RockbandManagerBid:
      title: RockbandManagerBid
      description: What a seat bid, in dollars. In an auction, 0 is a pass.
      type: object
      properties:
        seat:
          type: integer
        amount:
          type: integer
      required:
      - seat
      - amount
    RockbandManagerRowView:
      title: RockbandManagerRowView
      description: Row `a` (the top one) or `b`, from column 1.
      type: object
      properties:
        letter:
          type: string
        spots:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerSpotView'
      required:
      - letter
      - spots
    RockbandManagerSpotView:
      title: RockbandManagerSpotView
      description: A card on the table. `id` is its row and column, such as `a3`; `guitars` are seats.
      type: object
      properties:
        id:
          type: string
        column:
          type: integer
        card:
          $ref: '#/components/schemas/RockbandManagerCardView'
        guitars:
          type: array
          items:
            type: integer
      required:
      - id
      - column
      - card
      - guitars
    RockbandManagerChoiceOpenAuction:
      title: RockbandManagerChoiceOpenAuction
      description: Put a face-up Rockstar up for auction.
      type: object
      properties:
        kind:
          type: string
          const: open-auction
        rockstar:
          type: string
        instrument:
          $ref: '#/components/schemas/RockbandManagerChoiceInstrument'
      required:
      - kind
      - rockstar
      - instrument
    RockbandManagerChoiceInstrument:
      title: RockbandManagerChoiceInstrument
      enum:
      - bass
      - drums
      - guitar
      - keyboard
      - vocals
    RockbandManagerChoiceAuctionOffer:
      title: RockbandManagerChoiceAuctionOffer
      description: Bid or match `amount` dollars. Winning costs `envelope`, the smallest that covers it.
      type: object
      properties:
        kind:
          type: string
          const: auction-offer
        rockstar:
          type: string
        amount:
          type: integer
        envelope:
          type: integer
      required:
      - kind
      - rockstar
      - amount
      - envelope
    RockbandManagerChoiceAuctionPass:
      title: RockbandManagerChoiceAuctionPass
      description: Drop out of the auction.
      type: object
      properties:
        kind:
          type: string
          const: auction-pass
        rockstar:
          type: string
      required:
      - kind
      - rockstar
    RockbandManagerChoiceRecruit:
      title: RockbandManagerChoiceRecruit
      description: Recruit a Rockstar for whom nobody bid, with this envelope.
      type: object
      properties:
        kind:
          type: string
          const: recruit-rockstar
        rockstar:
          type: string
        envelope:
          type: integer
      required:
      - kind
      - rockstar
      - envelope
    RockbandManagerChoiceDismiss:
      title: RockbandManagerChoiceDismiss
      description: Send a Rockstar for whom nobody bid to the bottom of the deck, and lose this envelope.
      type: object
      properties:
        kind:
          type: string
          const: dismiss-rockstar
        rockstar:
          type: string
        envelope:
          type: integer
      required:
      - kind
      - rockstar
      - envelope
    RockbandManagerChoicePlaceGuitar:
      title: RockbandManagerChoicePlaceGuitar
      description: Send a Rockstar for the card at a spot. It is `contested` if a guitar is there already.
      type: object
      properties:
        kind:
          type: string
          const: place-guitar
        rockstar:
          type: string
        instrument:
          $ref: '#/components/schemas/RockbandManagerChoiceInstrument'
        spot:
          type: string
        card:
          $ref: '#/components/schemas/RockbandManagerChoiceCard'
        contested:
          type: boolean
      required:
      - kind
      - rockstar
      - instrument
      - spot
      - card
      - contested
    RockbandManagerChoiceCard:
      title: RockbandManagerChoiceCard
      description: A career card. `value` is a Concert's Decibels, an Album's points, or 0.
      type: object
      properties:
        name:
          type: string
        type:
          $ref: '#/components/schemas/RockbandManagerChoiceCardType'
        value:
          type: integer
      required:
      - name
      - type
      - value
    RockbandManagerChoiceCardType:
      title: RockbandManagerChoiceCardType
      enum:
      - album
      - concert
      - opportunity
    RockbandManagerChoiceDuelOffer:
      title: RockbandManagerChoiceDuelOffer
      description: Bid the envelope worth `amount` dollars, or none for 0. Only the winner pays.
      type: object
      properties:
        kind:
          type: string
          const: duel-offer
        spot:
          type: string
        card:
          $ref: '#/components/schemas/RockbandManagerChoiceCard'
        amount:
          type: integer
      required:
      - kind
      - spot
      - card
      - amount
    RockbandManagerChoiceKeepCard:
      title: RockbandManagerChoiceKeepCard
      description: Keep a card drawn by a Golden Opportunity. `position` counts from 1.
      type: object
      properties:
        kind:
          type: string
          const: keep-golden-card
        position:
          type: integer
        card:
          $ref: '#/components/schemas/RockbandManagerChoiceCard'
      required:
      - kind
      - position
      - card
    RockbandManagerChoiceOverdoseTarget:
      title: RockbandManagerChoiceOverdoseTarget
      description: Replace this Rockstar of a rival's band with a random spare.
      type: object
      properties:
        kind:
          type: string
          const: overdose-target
        seat:
          type: integer
        rockstar:
          type: string
        instrument:
          $ref: '#/components/schemas/RockbandManagerChoiceInstrument'
      required:
      - kind
      - seat
      - rockstar
      - instrument
    RockbandManagerEventManagersSeated:
      title: RockbandManagerEventManagersSeated
      description: The order of play was drawn. The first seat opens the first auction.
      type: object
      properties:
        kind:
          type: string
          const: managers-seated
        order:
          type: array
          items:
            type: integer
      required:
      - kind
      - order
    RockbandManagerEventAuctionOpened:
      title: RockbandManagerEventAuctionOpened
      description: A Rockstar was put up for auction.
      type: object
      properties:
        kind:
          type: string
          const: auction-opened
        seat:
          type: integer
        rockstar:
          type: string
        instrument:
          $ref: '#/components/schemas/RockbandManagerEventInstrument'
        total:
          type: integer
      required:
      - kind
      - seat
      - rockstar
      - instrument
      - total
    RockbandManagerEventInstrument:
      title: RockbandManagerEventInstrument
      enum:
      - bass
      - drums
      - guitar
      - keyboard
      - vocals
    RockbandManagerEventAuctionBid:
      title: RockbandManagerEventAuctionBid
      description: A seat bid `amount` dollars, or passed if that is 0.
      type: object
      properties:
        kind:
          type: string
          const: auction-bid
        seat:
          type: integer
        amount:
          type: integer
      required:
      - kind
      - seat
      - amount
    RockbandManagerEventRockstarRecruited:
      title: RockbandManagerEventRockstarRecruited
      description: A Rockstar joined a band. `price` is the winning bid, or 0 if nobody bid.
      type: object
      properties:
        kind:
          type: string
          const: rockstar-recruited
        seat:
          type: integer
        rockstar:
          type: string
        price:
          type: integer
      required:
      - kind
      - seat
      - rockstar
      - price
    RockbandManagerEventRockstarDismissed:
      title: RockbandManagerEventRockstarDismissed
      description: An unopposed opener sent a Rockstar to the bottom of the deck.
      type: object
      properties:
        kind:
          type: string
          const: rockstar-dismissed
        seat:
          type: integer
        rockstar:
          type: string
      required:
      - kind
      - seat
      - rockstar
    RockbandManagerEventEnvelopePaid:
      title: RockbandManagerEventEnvelopePaid
      description: The envelope that the reader paid in an auction. Nobody else is told.
      type: object
      properties:
        kind:
          type: string
          const: envelope-paid
        envelope:
          type: integer
      required:
      - kind
      - envelope
    RockbandManagerEventAwardWon:
      title: RockbandManagerEventAwardWon
      description: A band won an award.
      type: object
      properties:
        kind:
          type: string
          const: award-won
        seat:
          type: integer
        award:
          $ref: '#/components/schemas/RockbandManagerEventAwardName'
        decibels:
          type: integer
      required:
      - kind
      - seat
      - award
      - decibels
    RockbandManagerEventAwardName:
      title: RockbandManagerEventAwardName
      enum:
      - Best Rockband
      - Bronze Record
      - First Rockband
      - Gold Record
      - Most Promising
      - Silver Record
    RockbandManagerEventAwardTied:
      title: RockbandManagerEventAwardTied
      description: Bands tied for a recruitment award, so nobody won it.
      type: object
      properties:
        kind:
          type: string
          const: award-tied
        seats:
          type: array
          items:
            type: integer
        award:
          $ref: '#/components/schemas/RockbandManagerEventAwardName'
      required:
      - kind
      - seats
      - award
    RockbandManagerEventCareerRoundBegun:
      title: RockbandManagerEventCareerRoundBegun
      description: A round began, with `seat` as its first player.
      type: object
      properties:
        kind:
          type: string
          const: career-round-begun
        phase:
          $ref: '#/components/schemas/RockbandManagerEventPhase'
        round:
          type: integer
        seat:
          type: integer
      required:
      - kind
      - phase
      - round
      - seat
    RockbandManagerEventPhase:
      title: RockbandManagerEventPhase
      enum:
      - apex
      - debut
      - recruitment
    RockbandManagerEventGuitarPlaced:
      title: RockbandManagerEventGuitarPlaced
      description: A seat sent a Rockstar for the card at a spot.
      type: object
      properties:
        kind:
          type: string
          const: guitar-placed
        seat:
          type: integer
        rockstar:
          type: string
        spot:
          type: string
        card:
          $ref: '#/components/schemas/RockbandManagerEventCard'
      required:
      - kind
      - seat
      - rockstar
      - spot
      - card
    RockbandManagerEventCard:
      title: RockbandManagerEventCard
      description: A career card. `value` is a Concert's Decibels, an Album's points, or 0.
      type: object
      properties:
        name:
          type: string
        type:
          $ref: '#/components/schemas/RockbandManagerEventCardType'
        value:
          type: integer
      required:
      - name
      - type
      - value
    RockbandManagerEventCardType:
      title: RockbandManagerEventCardType
      enum:
      - album
      - concert
      - opportunity
    RockbandManagerEventDuelFought:
      title: RockbandManagerEventDuelFought
      description: The sealed bids for a card were turned over. The winner alone paid.
      type: object
      properties:
        kind:
          type: string
          const: duel-fought
        card:
          $ref: '#/components/schemas/RockbandManagerEventCard'
        bids:
          type: array
          items:
            $ref: '#/components/schemas/RockbandManagerEventBid'
        winner:
          type: integer
        decided_by:
          enum:
          - bid
          - characteristic
          - contacts
          - turn-order
      required:
      - kind
      - card
      - bids
      - winner
      - decided_by
    RockbandManagerEventBid:
      title: RockbandManagerEventBid
      description: What a seat bid, in dollars. In an auction, 0 is a pass.
      type: object
      properties:
        seat:
          type: integer
        amount:
          type: integer
      required:
      - seat
      - amount
    RockbandManagerEventGuitarMoved:
      title: RockbandManagerEventGuitarMoved
      description: A duel's loser moved to a free card. Both fields are null if none was in reach.
      type: object
      properties:
        kind:
          type: string
          const: guitar-moved
        seat:
          type: integer
        spot:
          anyOf:
          - type: string
          - type: 'null'
        card:
          anyOf:
          - $ref: '#/components/schemas/RockbandManagerEventCard'
          - type: 'null'
      required:
      - kind
      - seat
      - spot
      - card
    RockbandManagerEventCareerCardAcquired:
      title: RockbandManagerEventCareerCardAcquired
      description: A seat took a card from the table, or kept it from a Golden Opportunity.
      type: object
      properties:
        kind:
          type: string
          const: career-card-acquired
        seat:
          type: integer
        card:
          $ref: '#/components/schemas/RockbandManagerEventCard'
        golden:
          type: boolean
      required:
      - kind
      - seat
      - card
      - golden
    RockbandManagerEventTopCardLost:
      title: RockbandManagerEventTopCardLost
      description: Sabotage or Piracy took the top card of a seat's stack.
      type: object
      properties:
        kind:
          type: string
          const: top-card-lost
        seat:
          type: integer
        card:
          $ref: '#/components/schemas/RockbandManagerEventCard'
        cause:
          $ref: '#/components/schemas/RockbandManagerEventOpportunity'
      required:
      - kind
      - seat
      - card
      - cause
    RockbandManagerEventOpportunity:
      title: RockbandManagerEventOpportunity
      enum:
      - Bootleg Records
      - Compilation
      - Connections
      - Contacts
      - Cool Ads
      - Fans
      - Golden Opportunity
      - Groupies
      - Hardcore!
      - Media Coverage
      - Overdose
      - Piracy
      - Private Concert
      - Quality Gear
      - Sabotage
      - Tax Audit
      - World Tour
    RockbandManagerEventTaxAudited:
      title: RockbandManagerEventTaxAudited
      description: Each of these seats lost an envelope to a Tax Audit.
      type: object
      properties:
        kind:
          type: string
          const: tax-audited
        seats:
          type: array
          items:
            type: integer
      required:
      - kind
      - seats
    RockbandManagerEventEnvelopeSeized:
      title: RockbandManagerEventEnvelopeSeized
      description: What the envelope that the reader lost to a Tax Audit was worth. Nobody else is told.
      type: object
      properties:
        kind:
          type: string
          const: envelope-seized
        envelope:
          type: integer
      required:
      - kind
      - envelope
    RockbandManagerEventRockstarOverdosed:
      title: RockbandManagerEventRockstarOverdosed
      description: An Overdose replaced a Rockstar in a seat's band. `total` is the replacement's.
      type: object
      properties:
        kind:
          type: string
          const: rockstar-overdosed
        seat:
          type: integer
        rockstar:
          type: string
        replacement:
          type: string
        total:
          type: integer
      required:
      - kind
      - seat
      - rockstar
      - replacement
      - total
    RockbandManagerEventOpportunityWasted:
      title: RockbandManagerEventOpportunityWasted
      description: An immediate Opportunity found nothing to act on.
      type: object
      properties:
        kind:
          type: string
          const: opportunity-wasted
        opportunity:
          $ref: '#/components/schemas/RockbandManagerEventOpportunity'
      required:
      - kind
      - opportunity
    RockbandManagerEventAlbumsTallied:
      title: RockbandManagerEventAlbumsTallied
      description: Every band's album points at the end of a phase, in seat order.
      type: object
      properties:
        kind:
          type: string
          const: albums-tallied
        phase:
          $ref: '#/components/schemas/RockbandManagerEventPhase'
        points:
          type: array
          items:
            type: integer
      required:
      - kind
      - phase
      - points
    RockStarLegendView:
      title: RockStarLegendView
      description: |-
        Rock Star Legend as one seat sees it, or a spectator if `seat` is null.

        `round` is 0 during set-up. `to_play` lists the seats that have yet to finish a turn in this
        round. `mover` is the one whose turn it is: null at the end, and while express orders are being
        given. `bands` is by seat. `hand` (oldest first), `order` and `reachable` are the reader's own;
        `reachable` holds the ids of the cities it could go to, or start in, if asked now.
      type: object
      properties:
        game:
          type: string
          const: rock-star-legend
        seat:
          anyOf:
          - type: integer
          - type: 'null'
        ending:
          $ref: '#/components/schemas/RockStarLegendEnding'
        pace:
          $ref: '#/components/schemas/RockStarLegendPace'
        round:
          type: integer
        last_round:
          type: integer
        phase:
          $ref: '#/components/schemas/RockStarLegendPhase'
        order_of_play:
          type: array
          items:
            type: integer
        to_play:
          type: array
          items:
            type: integer
        mover:
          anyOf:
          - type: integer
          - type: 'null'
        cities:
          type: array
          items:
            $ref: '#/components/schemas/RockStarLegendCity'
        bands:
          type: array
          items:
            $ref: '#/components/schemas/RockStarLegendBandOnTour'
        contest:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendContest'
          - type: 'null'
        deck_size:
          type: integer
        hand:
          type: array
          items:
            $ref: '#/components/schemas/RockStarLegendPowerUpInHand'
        order:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendOrder'
          - type: 'null'
        reachable:
          type: array
          items:
            type: string
      required:
      - game
      - seat
      - ending
      - pace
      - round
      - last_round
      - phase
      - order_of_play
      - to_play
      - mover
      - cities
      - bands
      - contest
      - deck_size
      - hand
      - order
      - reachable
    RockStarLegendEnding:
      title: RockStarLegendEnding
      enum:
      - conquest
      - tour
    RockStarLegendPace:
      title: RockStarLegendPace
      enum:
      - classic
      - express
    RockStarLegendPhase:
      title: RockStarLegendPhase
      enum:
      - contest
      - discard
      - encore
      - orders
      - over
      - set-up
    RockStarLegendCity:
      title: RockStarLegendCity
      description: |-
        A city on the map.

        `lat` and `lon` are degrees north and east. `links` holds the ids of its neighbours, and each
        of them lists it too. `owner` is a seat, with 1 or 2 fan bases in `fans`; a free city has none.
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        lat:
          type: number
        lon:
          type: number
        genre:
          $ref: '#/components/schemas/RockStarLegendGenre'
        links:
          type: array
          items:
            type: string
        owner:
          anyOf:
          - type: integer
          - type: 'null'
          default: null
        fans:
          type: integer
          default: 0
      required:
      - id
      - name
      - lat
      - lon
      - genre
      - links
      - owner
      - fans
    RockStarLegendGenre:
      title: RockStarLegendGenre
      enum:
      - alternative
      - experimental
      - folk
      - metal
      - punk
      - rock
    RockStarLegendBandOnTour:
      title: RockStarLegendBandOnTour
      description: |-
        What everyone knows of a band.

        `genre` and `city` are null until chosen, and `city` again once the band is `out`. During a
        contest `city` is where the mover came from. `hand_size` counts armed cards too. `place` is 1
        for the leader, and level bands share a place. A `safe` band's only city can't be attacked yet.
      type: object
      properties:
        seat:
          type: integer
        genre:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendGenre'
          - type: 'null'
        city:
          anyOf:
          - type: string
          - type: 'null'
        hand_size:
          type: integer
        out:
          type: boolean
        fans:
          type: integer
        cities:
          type: integer
        place:
          type: integer
        safe:
          type: boolean
      required:
      - seat
      - genre
      - city
      - hand_size
      - out
      - fans
      - cities
      - place
      - safe
    RockStarLegendContest:
      title: RockStarLegendContest
      description: |-
        A concert, or a battle if there is a `defender`. Everything here has been shown to all.

        `mover` is the band that wants the city, and `power_up` the card still working for it.
        `throw` counts a battle's throws from 1.
      type: object
      properties:
        city:
          type: string
        mover:
          type: integer
        defender:
          anyOf:
          - type: integer
          - type: 'null'
        power_up:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendPowerUp'
          - type: 'null'
          default: null
        throw:
          type: integer
          default: 1
      required:
      - city
      - mover
      - defender
      - power_up
      - throw
    RockStarLegendPowerUp:
      title: RockStarLegendPowerUp
      enum:
      - bad-press
      - encore
      - heckler
      - loyal-fans
      - private-jet
      - radio-hit
      - second-take
      - street-team
      - tour-bus
    RockStarLegendPowerUpInHand:
      title: RockStarLegendPowerUpInHand
      description: One of the reader's own Power Ups.
      type: object
      properties:
        card:
          $ref: '#/components/schemas/RockStarLegendPowerUp'
        name:
          type: string
        effect:
          type: string
        armed:
          type: boolean
      required:
      - card
      - name
      - effect
      - armed
    RockStarLegendOrder:
      title: RockStarLegendOrder
      description: |-
        A band's Power Up and move for one turn, which stay secret until they are carried out.

        `target` is the city that the Power Up is played on. `move` is a city's id or `stay`, and null
        until it is given. `discarding` means that the band asked to discard at the end of the turn.
      type: object
      properties:
        seat:
          type: integer
        power_up_chosen:
          type: boolean
          default: false
        power_up:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendPowerUp'
          - type: 'null'
          default: null
        target:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        move:
          anyOf:
          - type: string
          - type: 'null'
          default: null
        discarding:
          type: boolean
          default: false
      required:
      - seat
      - power_up_chosen
      - power_up
      - target
      - move
      - discarding
    RockStarLegendChoiceGenreChoice:
      title: RockStarLegendChoiceGenreChoice
      description: A genre, with the ids of the free cities where a band of that genre could start.
      type: object
      properties:
        kind:
          type: string
          const: genre
        genre:
          $ref: '#/components/schemas/RockStarLegendChoiceGenre'
        cities:
          type: array
          items:
            type: string
      required:
      - kind
      - genre
      - cities
    RockStarLegendChoiceGenre:
      title: RockStarLegendChoiceGenre
      enum:
      - alternative
      - experimental
      - folk
      - metal
      - punk
      - rock
    RockStarLegendChoiceCityChoice:
      title: RockStarLegendChoiceCityChoice
      description: A city's id, what the band would do there, and the fan bases it stands to gain.
      type: object
      properties:
        kind:
          type: string
          const: city
        city:
          type: string
        action:
          enum:
          - battle
          - concert
          - start
          - stay
          - visit
        fans:
          type: integer
      required:
      - kind
      - city
      - action
      - fans
    RockStarLegendChoicePowerUpChoice:
      title: RockStarLegendChoicePowerUpChoice
      description: A Power Up to play or arm, and the id of the city it is played on, if it needs one.
      type: object
      properties:
        kind:
          type: string
          const: power-up
        card:
          $ref: '#/components/schemas/RockStarLegendChoicePowerUp'
        city:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - kind
      - card
      - city
    RockStarLegendChoicePowerUp:
      title: RockStarLegendChoicePowerUp
      enum:
      - bad-press
      - encore
      - heckler
      - loyal-fans
      - private-jet
      - radio-hit
      - second-take
      - street-team
      - tour-bus
    RockStarLegendChoiceDiscardChoice:
      title: RockStarLegendChoiceDiscardChoice
      description: A Power Up to discard.
      type: object
      properties:
        kind:
          type: string
          const: power-up-discard
        card:
          $ref: '#/components/schemas/RockStarLegendChoicePowerUp'
        armed:
          type: boolean
      required:
      - kind
      - card
      - armed
    RockStarLegendChoiceConcertCardChoice:
      title: RockStarLegendChoiceConcertCardChoice
      description: A Concert Card to put face down, and the card that it beats in a battle.
      type: object
      properties:
        kind:
          type: string
          const: concert-card
        card:
          $ref: '#/components/schemas/RockStarLegendChoiceConcertCard'
        beats:
          $ref: '#/components/schemas/RockStarLegendChoiceConcertCard'
      required:
      - kind
      - card
      - beats
    RockStarLegendChoiceConcertCard:
      title: RockStarLegendChoiceConcertCard
      enum:
      - creativity
      - popularity
      - skill
    RockStarLegendEventRunningOrder:
      title: RockStarLegendEventRunningOrder
      description: The order of play was drawn.
      type: object
      properties:
        kind:
          type: string
          const: running-order
        seats:
          type: array
          items:
            type: integer
      required:
      - kind
      - seats
    RockStarLegendEventBandFormed:
      title: RockStarLegendEventBandFormed
      description: A band took its genre and its starting city.
      type: object
      properties:
        kind:
          type: string
          const: band-formed
        seat:
          type: integer
        genre:
          $ref: '#/components/schemas/RockStarLegendEventGenre'
        city:
          type: string
      required:
      - kind
      - seat
      - genre
      - city
    RockStarLegendEventGenre:
      title: RockStarLegendEventGenre
      enum:
      - alternative
      - experimental
      - folk
      - metal
      - punk
      - rock
    RockStarLegendEventTourRound:
      title: RockStarLegendEventTourRound
      description: A round began.
      type: object
      properties:
        kind:
          type: string
          const: tour-round
        round:
          type: integer
        last:
          type: boolean
      required:
      - kind
      - round
      - last
    RockStarLegendEventBandStayed:
      title: RockStarLegendEventBandStayed
      description: A band didn't move.
      type: object
      properties:
        kind:
          type: string
          const: band-stayed
        seat:
          type: integer
        city:
          type: string
      required:
      - kind
      - seat
      - city
    RockStarLegendEventMoveLapsed:
      title: RockStarLegendEventMoveLapsed
      description: 'An express move was no longer possible. Only its band is told: it could betray a card.'
      type: object
      properties:
        kind:
          type: string
          const: move-lapsed
        city:
          type: string
      required:
      - kind
      - city
    RockStarLegendEventBandMoved:
      title: RockStarLegendEventBandMoved
      description: A band went to a city of its own.
      type: object
      properties:
        kind:
          type: string
          const: band-moved
        seat:
          type: integer
        city:
          type: string
      required:
      - kind
      - seat
      - city
    RockStarLegendEventCityContested:
      title: RockStarLegendEventCityContested
      description: A band went to a free city for a concert, or to the `defender`'s for a battle.
      type: object
      properties:
        kind:
          type: string
          const: city-contested
        seat:
          type: integer
        city:
          type: string
        defender:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - kind
      - seat
      - city
      - defender
    RockStarLegendEventConcertCardsShown:
      title: RockStarLegendEventConcertCardsShown
      description: A concert's cards were turned over. `cards` is by seat, with null for a band that is
        out.
      type: object
      properties:
        kind:
          type: string
          const: concert-cards-shown
        seat:
          type: integer
        cards:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/RockStarLegendEventConcertCard'
            - type: 'null'
        matches:
          type: integer
        needed:
          type: integer
      required:
      - kind
      - seat
      - cards
      - matches
      - needed
    RockStarLegendEventConcertCard:
      title: RockStarLegendEventConcertCard
      enum:
      - creativity
      - popularity
      - skill
    RockStarLegendEventBattleCardsShown:
      title: RockStarLegendEventBattleCardsShown
      description: One throw of a battle was turned over. `winner` is null if it settled nothing.
      type: object
      properties:
        kind:
          type: string
          const: battle-cards-shown
        attacker:
          type: integer
        attack:
          $ref: '#/components/schemas/RockStarLegendEventConcertCard'
        defender:
          type: integer
        defence:
          $ref: '#/components/schemas/RockStarLegendEventConcertCard'
        winner:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - kind
      - attacker
      - attack
      - defender
      - defence
      - winner
    RockStarLegendEventCityWon:
      title: RockStarLegendEventCityWon
      description: A band claimed a city, from the `loser` if it had an owner.
      type: object
      properties:
        kind:
          type: string
          const: city-won
        seat:
          type: integer
        city:
          type: string
        fans:
          type: integer
        loser:
          anyOf:
          - type: integer
          - type: 'null'
      required:
      - kind
      - seat
      - city
      - fans
      - loser
    RockStarLegendEventBandTurnedBack:
      title: RockStarLegendEventBandTurnedBack
      description: A band failed to win a city, and went back to `home`.
      type: object
      properties:
        kind:
          type: string
          const: band-turned-back
        seat:
          type: integer
        city:
          type: string
        home:
          type: string
      required:
      - kind
      - seat
      - city
      - home
    RockStarLegendEventBandRetreated:
      title: RockStarLegendEventBandRetreated
      description: A band lost the city it stood in, and fell back to this one.
      type: object
      properties:
        kind:
          type: string
          const: band-retreated
        seat:
          type: integer
        city:
          type: string
      required:
      - kind
      - seat
      - city
    RockStarLegendEventBandEliminated:
      title: RockStarLegendEventBandEliminated
      description: A band lost its last city.
      type: object
      properties:
        kind:
          type: string
          const: band-eliminated
        seat:
          type: integer
      required:
      - kind
      - seat
    RockStarLegendEventPowerUpPlayed:
      title: RockStarLegendEventPowerUpPlayed
      description: A Power Up was played in the open, on `city` if it needs one.
      type: object
      properties:
        kind:
          type: string
          const: power-up-played
        seat:
          type: integer
        card:
          $ref: '#/components/schemas/RockStarLegendEventPowerUp'
        city:
          anyOf:
          - type: string
          - type: 'null'
      required:
      - kind
      - seat
      - card
      - city
    RockStarLegendEventPowerUp:
      title: RockStarLegendEventPowerUp
      enum:
      - bad-press
      - encore
      - heckler
      - loyal-fans
      - private-jet
      - radio-hit
      - second-take
      - street-team
      - tour-bus
    RockStarLegendEventPowerUpArmed:
      title: RockStarLegendEventPowerUpArmed
      description: A Power Up was armed. Only its holder is told.
      type: object
      properties:
        kind:
          type: string
          const: power-up-armed
        card:
          $ref: '#/components/schemas/RockStarLegendEventPowerUp'
      required:
      - kind
      - card
    RockStarLegendEventPowerUpKept:
      title: RockStarLegendEventPowerUpKept
      description: A chosen Power Up had nothing to act on. Only its holder is told.
      type: object
      properties:
        kind:
          type: string
          const: power-up-kept
        card:
          $ref: '#/components/schemas/RockStarLegendEventPowerUp'
      required:
      - kind
      - card
    RockStarLegendEventPowerUpTriggered:
      title: RockStarLegendEventPowerUpTriggered
      description: A Heckler, Loyal Fans or a Second Take came into effect during a contest.
      type: object
      properties:
        kind:
          type: string
          const: power-up-triggered
        seat:
          type: integer
        card:
          $ref: '#/components/schemas/RockStarLegendEventPowerUp'
      required:
      - kind
      - seat
      - card
    RockStarLegendEventPowerUpDrawn:
      title: RockStarLegendEventPowerUpDrawn
      description: A band drew a Power Up. `card` is null for everyone else.
      type: object
      properties:
        kind:
          type: string
          const: power-up-drawn
        seat:
          type: integer
        card:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendEventPowerUp'
          - type: 'null'
      required:
      - kind
      - seat
      - card
    RockStarLegendEventDiscardRequested:
      title: RockStarLegendEventDiscardRequested
      description: A band asked to discard at the end of its turn.
      type: object
      properties:
        kind:
          type: string
          const: power-up-discard-requested
        seat:
          type: integer
      required:
      - kind
      - seat
    RockStarLegendEventPowerUpDiscarded:
      title: RockStarLegendEventPowerUpDiscarded
      description: A band discarded a Power Up face down. `card` is null for everyone else.
      type: object
      properties:
        kind:
          type: string
          const: power-up-discarded
        seat:
          type: integer
        card:
          anyOf:
          - $ref: '#/components/schemas/RockStarLegendEventPowerUp'
          - type: 'null'
      required:
      - kind
      - seat
      - card
    View:
      oneOf:
      - $ref: '#/components/schemas/RockbandManagerView'
      - $ref: '#/components/schemas/RockStarLegendView'
      discriminator:
        propertyName: game
        mapping:
          rockband-manager: '#/components/schemas/RockbandManagerView'
          rock-star-legend: '#/components/schemas/RockStarLegendView'
    ChoiceDetails:
      oneOf:
      - $ref: '#/components/schemas/RockbandManagerChoiceOpenAuction'
      - $ref: '#/components/schemas/RockbandManagerChoiceAuctionOffer'
      - $ref: '#/components/schemas/RockbandManagerChoiceAuctionPass'
      - $ref: '#/components/schemas/RockbandManagerChoiceRecruit'
      - $ref: '#/components/schemas/RockbandManagerChoiceDismiss'
      - $ref: '#/components/schemas/RockbandManagerChoicePlaceGuitar'
      - $ref: '#/components/schemas/RockbandManagerChoiceDuelOffer'
      - $ref: '#/components/schemas/RockbandManagerChoiceKeepCard'
      - $ref: '#/components/schemas/RockbandManagerChoiceOverdoseTarget'
      - $ref: '#/components/schemas/RockStarLegendChoiceGenreChoice'
      - $ref: '#/components/schemas/RockStarLegendChoiceCityChoice'
      - $ref: '#/components/schemas/RockStarLegendChoicePowerUpChoice'
      - $ref: '#/components/schemas/RockStarLegendChoiceDiscardChoice'
      - $ref: '#/components/schemas/RockStarLegendChoiceConcertCardChoice'
      discriminator:
        propertyName: kind
        mapping:
          open-auction: '#/components/schemas/RockbandManagerChoiceOpenAuction'
          auction-offer: '#/components/schemas/RockbandManagerChoiceAuctionOffer'
          auction-pass: '#/components/schemas/RockbandManagerChoiceAuctionPass'
          recruit-rockstar: '#/components/schemas/RockbandManagerChoiceRecruit'
          dismiss-rockstar: '#/components/schemas/RockbandManagerChoiceDismiss'
          place-guitar: '#/components/schemas/RockbandManagerChoicePlaceGuitar'
          duel-offer: '#/components/schemas/RockbandManagerChoiceDuelOffer'
          keep-golden-card: '#/components/schemas/RockbandManagerChoiceKeepCard'
          overdose-target: '#/components/schemas/RockbandManagerChoiceOverdoseTarget'
          genre: '#/components/schemas/RockStarLegendChoiceGenreChoice'
          city: '#/components/schemas/RockStarLegendChoiceCityChoice'
          power-up: '#/components/schemas/RockStarLegendChoicePowerUpChoice'
          power-up-discard: '#/components/schemas/RockStarLegendChoiceDiscardChoice'
          concert-card: '#/components/schemas/RockStarLegendChoiceConcertCardChoice'
    EventDetails:
      oneOf:
      - $ref: '#/components/schemas/NewsSeatTaken'
      - $ref: '#/components/schemas/NewsSeatDeclined'
      - $ref: '#/components/schemas/NewsPlayedForYou'
      - $ref: '#/components/schemas/NewsSeatMinded'
      - $ref: '#/components/schemas/NewsSeatTakenBack'
      - $ref: '#/components/schemas/NewsResigned'
      - $ref: '#/components/schemas/NewsSubstituted'
      - $ref: '#/components/schemas/NewsVacationTaken'
      - $ref: '#/components/schemas/NewsBandNamed'
      - $ref: '#/components/schemas/NewsSaid'
      - $ref: '#/components/schemas/NewsMatchPaused'
      - $ref: '#/components/schemas/NewsMatchResumed'
      - $ref: '#/components/schemas/NewsDeadlineExtended'
      - $ref: '#/components/schemas/NewsMatchAbandoned'
      - $ref: '#/components/schemas/NewsMatchFinished'
      - $ref: '#/components/schemas/RockbandManagerEventManagersSeated'
      - $ref: '#/components/schemas/RockbandManagerEventAuctionOpened'
      - $ref: '#/components/schemas/RockbandManagerEventAuctionBid'
      - $ref: '#/components/schemas/RockbandManagerEventRockstarRecruited'
      - $ref: '#/components/schemas/RockbandManagerEventRockstarDismissed'
      - $ref: '#/components/schemas/RockbandManagerEventEnvelopePaid'
      - $ref: '#/components/schemas/RockbandManagerEventAwardWon'
      - $ref: '#/components/schemas/RockbandManagerEventAwardTied'
      - $ref: '#/components/schemas/RockbandManagerEventCareerRoundBegun'
      - $ref: '#/components/schemas/RockbandManagerEventGuitarPlaced'
      - $ref: '#/components/schemas/RockbandManagerEventDuelFought'
      - $ref: '#/components/schemas/RockbandManagerEventGuitarMoved'
      - $ref: '#/components/schemas/RockbandManagerEventCareerCardAcquired'
      - $ref: '#/components/schemas/RockbandManagerEventTopCardLost'
      - $ref: '#/components/schemas/RockbandManagerEventTaxAudited'
      - $ref: '#/components/schemas/RockbandManagerEventEnvelopeSeized'
      - $ref: '#/components/schemas/RockbandManagerEventRockstarOverdosed'
      - $ref: '#/components/schemas/RockbandManagerEventOpportunityWasted'
      - $ref: '#/components/schemas/RockbandManagerEventAlbumsTallied'
      - $ref: '#/components/schemas/RockStarLegendEventRunningOrder'
      - $ref: '#/components/schemas/RockStarLegendEventBandFormed'
      - $ref: '#/components/schemas/RockStarLegendEventTourRound'
      - $ref: '#/components/schemas/RockStarLegendEventBandStayed'
      - $ref: '#/components/schemas/RockStarLegendEventMoveLapsed'
      - $ref: '#/components/schemas/RockStarLegendEventBandMoved'
      - $ref: '#/components/schemas/RockStarLegendEventCityContested'
      - $ref: '#/components/schemas/RockStarLegendEventConcertCardsShown'
      - $ref: '#/components/schemas/RockStarLegendEventBattleCardsShown'
      - $ref: '#/components/schemas/RockStarLegendEventCityWon'
      - $ref: '#/components/schemas/RockStarLegendEventBandTurnedBack'
      - $ref: '#/components/schemas/RockStarLegendEventBandRetreated'
      - $ref: '#/components/schemas/RockStarLegendEventBandEliminated'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpPlayed'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpArmed'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpKept'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpTriggered'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpDrawn'
      - $ref: '#/components/schemas/RockStarLegendEventDiscardRequested'
      - $ref: '#/components/schemas/RockStarLegendEventPowerUpDiscarded'
      discriminator:
        propertyName: kind
        mapping:
          seat-taken: '#/components/schemas/NewsSeatTaken'
          seat-declined: '#/components/schemas/NewsSeatDeclined'
          played-for-you: '#/components/schemas/NewsPlayedForYou'
          seat-minded: '#/components/schemas/NewsSeatMinded'
          seat-taken-back: '#/components/schemas/NewsSeatTakenBack'
          resigned: '#/components/schemas/NewsResigned'
          substituted: '#/components/schemas/NewsSubstituted'
          vacation-taken: '#/components/schemas/NewsVacationTaken'
          band-named: '#/components/schemas/NewsBandNamed'
          said: '#/components/schemas/NewsSaid'
          match-paused: '#/components/schemas/NewsMatchPaused'
          match-resumed: '#/components/schemas/NewsMatchResumed'
          deadline-extended: '#/components/schemas/NewsDeadlineExtended'
          match-abandoned: '#/components/schemas/NewsMatchAbandoned'
          match-finished: '#/components/schemas/NewsMatchFinished'
          managers-seated: '#/components/schemas/RockbandManagerEventManagersSeated'
          auction-opened: '#/components/schemas/RockbandManagerEventAuctionOpened'
          auction-bid: '#/components/schemas/RockbandManagerEventAuctionBid'
          rockstar-recruited: '#/components/schemas/RockbandManagerEventRockstarRecruited'
          rockstar-dismissed: '#/components/schemas/RockbandManagerEventRockstarDismissed'
          envelope-paid: '#/components/schemas/RockbandManagerEventEnvelopePaid'
          award-won: '#/components/schemas/RockbandManagerEventAwardWon'
          award-tied: '#/components/schemas/RockbandManagerEventAwardTied'
          career-round-begun: '#/components/schemas/RockbandManagerEventCareerRoundBegun'
          guitar-placed: '#/components/schemas/RockbandManagerEventGuitarPlaced'
          duel-fought: '#/components/schemas/RockbandManagerEventDuelFought'
          guitar-moved: '#/components/schemas/RockbandManagerEventGuitarMoved'
          career-card-acquired: '#/components/schemas/RockbandManagerEventCareerCardAcquired'
          top-card-lost: '#/components/schemas/RockbandManagerEventTopCardLost'
          tax-audited: '#/components/schemas/RockbandManagerEventTaxAudited'
          envelope-seized: '#/components/schemas/RockbandManagerEventEnvelopeSeized'
          rockstar-overdosed: '#/components/schemas/RockbandManagerEventRockstarOverdosed'
          opportunity-wasted: '#/components/schemas/RockbandManagerEventOpportunityWasted'
          albums-tallied: '#/components/schemas/RockbandManagerEventAlbumsTallied'
          running-order: '#/components/schemas/RockStarLegendEventRunningOrder'
          band-formed: '#/components/schemas/RockStarLegendEventBandFormed'
          tour-round: '#/components/schemas/RockStarLegendEventTourRound'
          band-stayed: '#/components/schemas/RockStarLegendEventBandStayed'
          move-lapsed: '#/components/schemas/RockStarLegendEventMoveLapsed'
          band-moved: '#/components/schemas/RockStarLegendEventBandMoved'
          city-contested: '#/components/schemas/RockStarLegendEventCityContested'
          concert-cards-shown: '#/components/schemas/RockStarLegendEventConcertCardsShown'
          battle-cards-shown: '#/components/schemas/RockStarLegendEventBattleCardsShown'
          city-won: '#/components/schemas/RockStarLegendEventCityWon'
          band-turned-back: '#/components/schemas/RockStarLegendEventBandTurnedBack'
          band-retreated: '#/components/schemas/RockStarLegendEventBandRetreated'
          band-eliminated: '#/components/schemas/RockStarLegendEventBandEliminated'
          power-up-played: '#/components/schemas/RockStarLegendEventPowerUpPlayed'
          power-up-armed: '#/components/schemas/RockStarLegendEventPowerUpArmed'
          power-up-kept: '#/components/schemas/RockStarLegendEventPowerUpKept'
          power-up-triggered: '#/components/schemas/RockStarLegendEventPowerUpTriggered'
          power-up-drawn: '#/components/schemas/RockStarLegendEventPowerUpDrawn'
          power-up-discard-requested: '#/components/schemas/RockStarLegendEventDiscardRequested'
          power-up-discarded: '#/components/schemas/RockStarLegendEventPowerUpDiscarded'
    Options:
      type: object
      description: '`GET /v1/games` says which of these each game takes, and what they mean.'
      properties:
        pace:
          type: string
          enum:
          - classic
          - express
        ending:
          type: string
          enum:
          - tour
          - conquest
        rounds:
          type: integer
          minimum: 1
          maximum: 60
      additionalProperties: false
