openapi: 3.1.0
info:
  title: Backline
  version: '1'
  description: |
    Backline hosts board games that are played over days. A player's app needs seven calls, and no
    knowledge of any game:

    | To | Call |
    |---|---|
    | Start pairing, and show your user the code | `POST /v1/device/code` |
    | Collect an API key and a signing key, once they approve | `POST /v1/device/token` |
    | Learn what waits, in all their matches. `Prefer: wait` holds it | `GET /v1/me/decisions` |
    | Accept an invitation. `/leave` declines | `POST /v1/matches/{match_id}/join` |
    | Show the table | `GET /v1/matches/{match_id}/picture.png` |
    | Sign one of a prompt's `choices` | `POST /v1/matches/{match_id}/moves` |
    | Sign an answer to a question asked ahead | `POST /v1/matches/{match_id}/ahead` |

    Send the API key as `Authorization: Bearer`. A program with a seat of its own gets a `token` and a
    `signing_key` when the match is created, and finds its `prompt` by reading the match. With
    `Prefer: wait`, the answer to its move brings the next one.

    Ignore what you don't know: later releases add games, fields, prompts and events. A refusal follows
    RFC 9457, and its `code` never changes; a 429 says when to come back in `Retry-After`. An operation
    that takes a bearer answers a wrong one with 401, unless it is a signed move. Any other ignores the header.
    A body can have up to 64 KB. Pages of any origin may call the API. The examples are real requests
    and answers, with long lists and texts cut short.

    ## Signing

    A signature is the hex HMAC-SHA256 of some lines joined by `\n`, with no final newline, keyed with
    a `signing_key` as UTF-8 text: don't decode it from hex. That is the seat's own, or that of an API
    key whose owner holds the seat. Numbers are in decimal. The signature alone authorises a request, and
    needs no bearer.

    | Request | Lines |
    |---|---|
    | A move | `v1`, match id, seat, turn, choice, nonce |
    | A plan | `plan-v1`, match id, seat, revision, then `slot=pick,pick` for each entry in order |
    | An answer ahead | `ahead-v1`, match id, seat, revision, question, choice |
    | An action | `action-v1`, match id, seat, revision, action, value (an empty line for none) |
    | A webhook | `webhook-v1`, match id, seat, revision, url (an empty line to remove it) |

    A `revision` must be higher than the seat's last, whichever key signed that. The time in
    milliseconds serves well. The seat's last request may be sent again, and changes nothing. The count
    starts again when a key is revoked and the seat has none of its own left.

    Test vectors, with the key `0123456789abcdef` and each message as a JSON string:

    ```
    "v1\nabcdefghijklmnopqrst\n1\n7\nbid-3000\nnonce-0001"
    93255db9b6561e23dd64775117b54be104eedc62637c86dcd87ab7dd6f9f0b85

    "plan-v1\nabcdefghijklmnopqrst\n1\n2\nroute=lima,rio\nopen="
    df98cf1db18712890aa721e5253d00d102a8ae58cb16dc5b26d3acd97edd4b80

    "action-v1\nabcdefghijklmnopqrst\n1\n3\nname-band\nDie Töne"
    1491edf8ecdb3d395e92a42f707b2fdc7ba70d3b0c7bd8c85570978a0404f7be

    "action-v1\nabcdefghijklmnopqrst\n1\n4\nresign\n"
    6ed4ca6495e929ad8a0044912969733fab52bcaee3f77f8c5d0316b9e9b28cd0

    "webhook-v1\nabcdefghijklmnopqrst\n1\n5\nhttps://example.org/hook"
    c77ba370563ecc2222e48cc0da508858fd513d5710d646633aa2fc9062f166a8
    ```

    ## Receipts

    A receipt is eight fields joined by dots: `receipt-v1`, match id, seat, turn, sequence, move hash,
    public key and signature, the last three in hex. The signature is Ed25519 over the first six fields
    joined by `\n`. The move hash is SHA-256 of the choice, `\n` and the `salt`, so a receipt alone
    betrays no bid. After the match, `backline verify` checks receipts against the export. For a move made
    after the match was restored from a backup, the first field ends in `-r` and a number.

    ## Calls to a webhook

    Calls follow [Standard Webhooks](https://www.standardwebhooks.com), and hold no secret of the game:
    read the match, or your decisions, when one comes. An API key's webhook gets only
    `decisions.waiting`, and a seat's only the others. Answer with a 2xx within 15 seconds. Redirects aren't followed. A call
    may come twice. One that fails is tried again, ever more slowly, for a little over two days; then
    the webhook is switched off. `Retry-After` makes a wait longer, up to a day.
servers: [{url: /, description: The server that gave you this document.}]
tags:
- {name: start here, description: All that a player's app needs.}
- {name: device, description: 'Getting an API key by device code (RFC 8628), as a TV does.'}
- {name: players, description: What a mail player can do with an API key.}
- {name: playing, description: 'Moves, orders and other signed actions of a seat.'}
- {name: matches, description: Creating and following matches.}
- {name: me, description: 'Who an API key belongs to, and their settings.'}
- {name: organising, description: The organiser's controls. Every player is told of each use.}
- {name: talk, description: 'Table talk and names: reading them, and taking them out.'}
- {name: seasons, description: 'Rounds of matches among a club''s members, with standings and ratings.'}
- {name: webhooks, description: 'Being told when to look, instead of asking. Each key has one webhook.'}
- {name: chats, description: 'Public news in Discord or Slack: who is awaited, a deadline near, and results.'}
- {name: verifying, description: 'Receipts, and the sealed record of a finished match.'}
- {name: server, description: What this server is and hosts.}
- {name: mail, description: Handing over the mail that players send.}
- {name: operating, description: Looking after the server. No answer holds a seat's secret.}
paths:
  /v1/device/code:
    post:
      operationId: requestDeviceCode
      summary: Start pairing
      description: Show your user the code and where to enter it. Then poll `/v1/device/token`.
      tags: [device, start here]
      security: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [client_id]
              properties: {client_id: {type: string, description: Your app's name. The approving page shows its first 60 characters as your own claim.}}
      responses:
        '200': {description: The codes., content: {application/json: {schema: {$ref: '#/components/schemas/DeviceCode'}}}}
        '400': {description: An OAuth 2.0 error., content: {application/json: {schema: {$ref: '#/components/schemas/DeviceError'}}}}
        '413': {$ref: '#/components/responses/Problem413'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/device/token:
    post:
      operationId: requestDeviceToken
      summary: Collect the API key, once your user has approved
      tags: [device, start here]
      security: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [grant_type, device_code]
              properties:
                grant_type: {type: string, description: 'Always `urn:ietf:params:oauth:grant-type:device_code`.'}
                device_code: {type: string, description: From `/v1/device/code`.}
                client_id: {type: string, description: 'If given, the same as you sent there.'}
      responses:
        '200':
          description: The API key, which is given out this once.
          content: {application/json: {schema: {$ref: '#/components/schemas/DeviceToken'}}}
        '400': {description: An OAuth 2.0 error., content: {application/json: {schema: {$ref: '#/components/schemas/DeviceError'}}}}
        '413': {$ref: '#/components/responses/Problem413'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/decisions:
    get:
      operationId: listMyDecisions
      summary: 'List all that waits for you: moves, invitations, minded seats and questions asked ahead'
      description: |-
        `limit` counts all the lists together. The most urgent come first, and questions asked ahead
        last.
      tags: [players, start here]
      security: [{apiKey: []}]
      parameters:
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Limit'}
      - {$ref: '#/components/parameters/Prefer'}
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The questions that you have not answered.
          content: {application/json: {schema: {$ref: '#/components/schemas/DecisionList'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/join:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: takeOpenSeat
      summary: Accept an invitation, or take an open seat
      description: If you declined or left a seat that is still free, this takes that one, with no join link.
      tags: [players, start here]
      security: [{apiKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/JoinRequest'}
            example:
              name: Ben
              join_url: https://example.org/join/wj1-hhz4hzutcfbvdxf62qd6-fmtar6pvax4f5fmphoujynwvfh
              entropy: four dice and a cat
      responses:
        '200': {description: 'The match, with your seat.', content: {application/json: {schema: {$ref: '#/components/schemas/MatchSummary'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/picture.png:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getPicture
      summary: See the table
      description: |-
        It reads well at half its size or more. It shows players by number, from 1, so put their names
        beside it. A game with no picture answers `not-found`; `/panels` has the same in words.
      tags: [matches, start here]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The table as this reader may see it.
          content: {image/png: {schema: {type: string, format: binary}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/moves:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: makeMove
      summary: Make a move
      description: |-
        Refusals come in this order: malformed, badly signed, nonce reused, wrong turn, not offered.
        The same signed move again changes nothing and gets 202, so a retry is always safe. It is stored
        before any wait begins. The signature reads nothing: only a bearer gets `match`.
      tags: [playing, start here]
      security: [{}, {seatToken: []}, {apiKey: []}]
      parameters:
      - in: header
        name: Prefer
        description: '`wait=N`, with a bearer that reads the seat, holds the answer until the seat is asked again or the match is no longer active, for up to N seconds and at most 60. The answer then has `match`. With no such bearer it is ignored.'
        schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Move'}
            example:
              seat: 0
              turn: 1
              choice: rock
              nonce: nonce-0001
              signature: b2d60c70a3327577ebda50b5c11c6bf88289de5d698039e2e1eca971e76ad717
      responses:
        '202':
          description: The move is stored, or was already.
          content: {application/json: {schema: {$ref: '#/components/schemas/AcceptedMove'}}}
        '401': {$ref: '#/components/responses/Problem401', description: '`bad-signature`'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409':
          $ref: '#/components/responses/Problem409'
          description: '`match-not-active`, `wrong-turn`, `turn-closed`, `seat-not-asked`, `answer-final`, `nonce-reused`, `wrong-standing`'
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`malformed-json`, `invalid`, `choice-not-offered`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/ahead:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: answerAhead
      summary: Answer a question asked ahead
      description: |-
        The answer becomes an order, in place of any for that question, and `later` stops one. A
        question that has passed gets `impossible-plan`.
      tags: [playing, start here]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AheadAnswer'}
            example:
              seat: 0
              revision: 4
              question: random-cards
              choice: later
              signature: 06cd52c755fca68d1532a520875c928e72723bf40f34c9216b41f5da51eeb61b
      responses:
        '202':
          description: The answer is stored, or was already.
          content: {application/json: {schema: {$ref: '#/components/schemas/AcceptedAction'}}}
        '401': {$ref: '#/components/responses/Problem401', description: '`bad-signature`'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `stale-revision`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`malformed-json`, `invalid`, `choice-not-offered`, `impossible-plan`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/matches:
    get:
      operationId: listMyMatches
      summary: List your matches
      tags: [players]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/Cursor'}, {$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The matches that you play in, are invited to or organise.
          content: {application/json: {schema: {$ref: '#/components/schemas/MatchList'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/vacation:
    post:
      operationId: takeVacation
      summary: Go on vacation
      description: |-
        Your turns and invitations wait, also in matches that begin meanwhile. Each match waits for up
        to 14 days in all, and not beyond a season's limit for its round.
      tags: [players]
      security: [{apiKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/VacationRequest'}, example: {days: 5}}}}
      responses:
        '200': {description: Your vacation., content: {application/json: {schema: {$ref: '#/components/schemas/Vacation'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    delete:
      operationId: endVacation
      summary: Come back early
      description: Each match gives back the days that have not begun.
      tags: [players]
      security: [{apiKey: []}]
      responses:
        '204': {description: 'You are back, or were not away.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/lobby:
    get:
      operationId: listLobby
      summary: List the matches that anyone may join
      tags: [players]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/Cursor'}, {$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The listed matches that have an open seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/MatchList'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/leave:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: leaveMatch
      summary: Decline an invitation, or leave a match that has not started
      tags: [players]
      security: [{apiKey: []}]
      responses:
        '204': {description: You have no seat in the match.}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `wrong-standing`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/rematch:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: askForRematch
      summary: Play again with the same people and settings
      description: |-
        The others are invited as usual. Bots take the seats of programs and of those who left.
        Once that rematch is over too, this makes another.
      tags: [players]
      security: [{apiKey: []}]
      responses:
        '200':
          description: The rematch, whoever asked for it first.
          content: {application/json: {schema: {$ref: '#/components/schemas/MatchSummary'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-finished`'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/keys:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: listSeatKeys
      summary: List the keys of your seat
      tags: [players]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The keys, without their secrets.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeatKeys'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: mintSeatKey
      summary: Mint credentials that can play one seat of yours, and nothing else
      description: |-
        A seat can have five keys, and its mail goes on as before. Revoking this API key revokes every
        key that it has minted.
      tags: [players]
      security: [{apiKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/KeyRequest'}, example: {label: My phone}}}
      responses:
        '201':
          description: Credentials like those of a client seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewSeatKey'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/keys/{key}:
    parameters:
    - {$ref: '#/components/parameters/MatchId'}
    - {in: path, name: key, required: true, schema: {type: integer, minimum: 0}, description: The key's number.}
    delete:
      operationId: revokeSeatKey
      summary: Revoke a key of your seat
      description: Its webhook goes with it. Moves and plans that it has signed still stand.
      tags: [players]
      security: [{apiKey: []}]
      responses:
        '204': {description: 'The key is dead, or was already.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/orders:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getOrders
      summary: Read your orders
      description: |-
        An order is an answer given before its question is open. Nobody else can read them. To give,
        change or stop one, answer its question at `/ahead`.
      tags: [playing]
      security: [{seatToken: []}, {apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The seat's orders, and all that it could still order.
          content: {application/json: {schema: {$ref: '#/components/schemas/Orders'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/plan:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getPlan
      summary: Read your plan
      description: |-
        A plan shows your orders as picks in slots. Nobody else can read it. `ahead` lists the questions
        that the table would soon stop for; read it again after each answer, which others build on.
      tags: [playing]
      security: [{seatToken: []}, {apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The seat's plan, and what it may hold.
          content: {application/json: {schema: {$ref: '#/components/schemas/Plan'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: changePlan
      summary: Change your plan
      description: If the plan answers a question that is open now, it is played at once.
      tags: [playing]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlanChange'}
            example:
              seat: 0
              revision: 3
              entries: [{slot: start, picks: [berlin]}]
              signature: 893abe9f5090948d024e2426a0edcbb2f15f51cb6e51e05d39c60b25be36f3b5
      responses:
        '202':
          description: The plan is stored, or was already.
          content: {application/json: {schema: {$ref: '#/components/schemas/AcceptedAction'}}}
        '401': {$ref: '#/components/responses/Problem401', description: '`bad-signature`'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `stale-revision`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`malformed-json`, `invalid`, `impossible-plan`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/actions:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: takeAction
      summary: Join, talk, name your band, go on vacation, take your seat back, resign, and more
      description: |-
        `leave` undoes `join` until the match starts. An open seat then opens again, and its keys die.
        Any other counts as declined, and can `join` after all until the organiser gives it away.
      tags: [playing]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SeatAction'}
            example:
              seat: 0
              revision: 2
              action: say
              value: Good luck
              signature: e92f711f1c86d53bdf6bc459bc29a22979555759659da51ccdf92d18e1fa4cab
      responses:
        '202':
          description: The action is stored, or was already.
          content: {application/json: {schema: {$ref: '#/components/schemas/AcceptedAction'}}}
        '401': {$ref: '#/components/responses/Problem401', description: '`bad-signature`'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `stale-revision`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches:
    post:
      operationId: createMatch
      summary: Create a match
      description: Each mail seat gets one invitation, and the match starts when all have accepted.
      tags: [matches]
      security: [{apiKey: []}, {operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MatchRequest'}
            example: {game: rock-star-legend, options: {rounds: 2}, seats: [{name: My client}, {name: Roadie, bot: sensible}]}
      responses:
        '201':
          description: The match, with the credentials of its client seats.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewMatch'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '409': {$ref: '#/components/responses/Problem409', description: '`idempotency-conflict`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`malformed-json`, `invalid`, `invalid-content`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getMatch
      summary: Read a match
      description: |-
        A seat's token, or its player's API key, gives that seat's view and prompt. Anyone else gets the
        spectator's view.
      tags: [matches]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/Prefer'}, {$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The match as this reader may know it.
          content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/events:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: listEvents
      summary: Read what has happened
      tags: [matches]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}, {}]
      parameters:
      - in: query
        name: after
        description: The `number` of the last event that you have.
        schema: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991}
        required: false
      - {$ref: '#/components/parameters/Prefer'}
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The next events that this reader may see.
          content: {application/json: {schema: {$ref: '#/components/schemas/Events'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/panels:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getPanels
      summary: Read the table in words
      description: With these and the prompt, a client can show any game without knowing it.
      tags: [matches]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The view that this reader may know, in words.
          content: {application/json: {schema: {$ref: '#/components/schemas/Panels'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me:
    get:
      operationId: getMe
      summary: Read who you are, and your signing key
      tags: [me]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The API key's owner.
          content: {application/json: {schema: {$ref: '#/components/schemas/Me'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/mail-settings:
    get:
      operationId: getMailSettings
      summary: Read your mail settings
      tags: [me]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: Your settings.
          content: {application/json: {schema: {$ref: '#/components/schemas/MailSettings'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: changeMailSettings
      summary: Change your mail settings
      description: Turning mail back on sends your waiting turns again.
      tags: [me]
      security: [{apiKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MailSettingsChange'}
            example: {time_zone: Europe/Berlin, quiet_from: 22, quiet_until: 7}
      responses:
        '200': {description: Your settings., content: {application/json: {schema: {$ref: '#/components/schemas/MailSettings'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/pause:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: pauseMatch
      summary: Pause a match
      description: One that stays paused for 90 days is abandoned.
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `turn-closed`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/resume:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: resumeMatch
      summary: Resume a paused match, with a whole turn's time for those awaited
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `turn-closed`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/extend:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: extendDeadline
      summary: Move the present deadline out
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Extension'}, example: {seconds: 86400}}}}
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `turn-closed`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/invite-again:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: inviteAgain
      summary: Send again the invitations that have had no answer for two days
      description: Each is repeated only once, however often this is called.
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`wrong-standing`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/end:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: endMatch
      summary: End a match early
      description: It has no outcome. A season ranks its table by the scores at that moment.
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `turn-closed`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/void:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: voidMatch
      summary: End a match so that it counts for nothing, even in a season
      description: Nobody gets points for it. A season whose final is void has no champion.
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: 'The match, as a spectator sees it.', content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `turn-closed`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/seats/{seat}/substitute:
    parameters:
    - {$ref: '#/components/parameters/MatchId'}
    - {in: path, name: seat, required: true, schema: {type: integer, minimum: 0}, description: 'The seat''s number, from 0.'}
    post:
      operationId: substituteSeat
      summary: Give a seat to someone else
      description: |-
        Only a seat that is resigned, minded by a bot or not yet taken can be given away. Its old
        credentials stop working, and its pending answer and plan are erased.
      tags: [organising]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Substitute'}, example: {name: Dev}}}}
      responses:
        '200':
          description: The seat, with its credentials if it is a client seat.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewSeat'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/talk:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: listTalk
      summary: Read the table talk, with line numbers
      description: |-
        For the players, the organiser and the operator. A player mutes a seat or reports a line with
        an action. The organiser is shown even what they have muted as a player.
      tags: [talk]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}]
      parameters:
      - in: query
        name: after
        description: The last `line` that you have.
        schema: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991}
        required: false
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The next lines.
          content: {application/json: {schema: {$ref: '#/components/schemas/Talk'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`wrong-standing`'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/talk/hide:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: hideTalk
      summary: Hide lines of table talk, for good
      description: |-
        Their events keep their numbers and lose their text. With the operator's key, this also closes
        their reports.
      tags: [talk]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Hide'}, example: {lines: [1]}}}}
      responses:
        '204': {description: 'It is gone, or was already.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/reset-name:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: resetName
      summary: Reset a player's name, a band's name or the title
      description: The player can't set it again. At a season's table, it is reset throughout the season.
      tags: [talk]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/NameResetRequest'}, example: {what: name, seat: 1}}}
      responses:
        '204': {description: 'It is gone, or was already.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/reset-name:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: resetSeasonName
      summary: Reset a member's name, their band's or the title, in a season and at all its tables
      tags: [talk]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/SeasonNameReset'}, example: {what: title}}}
      responses:
        '204': {description: 'It is gone, or was already.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/reports:
    get:
      operationId: listReports
      summary: List the lines that players have reported
      tags: [talk]
      security: [{operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The open reports.
          content: {application/json: {schema: {$ref: '#/components/schemas/Reports'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/matches/{match_id}/dismiss-reports:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      operationId: dismissReports
      summary: Close reports, and leave the lines as they are
      tags: [talk]
      security: [{operatorKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Dismissal'}, example: {lines: [1]}}}}
      responses:
        '204': {description: 'They are closed, or were already.'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons:
    post:
      operationId: createSeason
      summary: Create a season
      description: |-
        Each person gets one invitation. The season starts when all have answered, so one with nobody
        to invite starts at once. An `open` one waits for its organiser.
      tags: [seasons]
      security: [{apiKey: []}, {operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IdempotencyKey'}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SeasonRequest'}
            example:
              game: rock-star-legend
              title: Thursday club
              options: {rounds: 2}
              rounds: 3
              table_size: 4
              players: [{name: My client}, {name: Ben, email: ben@example.org}]
              open: true
      responses:
        '201':
          description: The season, with the tokens of its programs.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewSeason'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '409': {$ref: '#/components/responses/Problem409', description: '`idempotency-conflict`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`malformed-json`, `invalid`, `invalid-content`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    get:
      operationId: getSeason
      summary: Read a season
      tags: [seasons]
      security: [{memberToken: []}, {seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: Its rounds and standings.
          content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/standings.csv:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    get:
      operationId: getStandingsCsv
      summary: Read the standings for a spreadsheet
      description: A name that a spreadsheet would take for a formula or a number has `'` put before it.
      tags: [seasons]
      security: [{memberToken: []}, {seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: CSV in UTF-8.
          content: {text/csv: {schema: {type: string}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/seats:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    get:
      operationId: listSeasonSeats
      summary: Fetch a program's credentials for its matches
      description: Ask again when a match ends, until the next round appears or the season is over.
      tags: [seasons]
      security: [{memberToken: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: Your seat in each round so far.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeasonSeats'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/join:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: joinSeason
      summary: Accept an invitation, or join by the link
      description: After the start, you play from the next round.
      tags: [seasons]
      security: [{apiKey: []}, {memberToken: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SeasonJoin'}, example: {name: Ben}}}}
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/leave:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: leaveSeason
      summary: Decline, or withdraw
      description: You keep your points. A match that you are playing goes on until you finish or resign it.
      tags: [seasons]
      security: [{apiKey: []}, {memberToken: []}]
      responses:
        '204': {description: You are in no further round.}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/start:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: startSeason
      summary: Start with those who have accepted
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/invite-again:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: inviteMembersAgain
      summary: Send again the invitations that have had no answer for two days
      description: Each is repeated only once, however often this is called.
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409', description: '`wrong-standing`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/end-round:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: endRound
      summary: Stop a round's unfinished tables, and rank each by its present scores
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/RoundEnd'}, example: {round: 1}}}}
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/end:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: endSeason
      summary: Call the season off
      description: Matches that are being played go on, and no longer count in it.
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/members:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: addMember
      summary: Add a member
      description: An address on the list, or a bot or program of the same name, is not added again.
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Substitute'}, example: {name: Wah, bot: sensible}}}
      responses:
        '200':
          description: The member, with its token if it is a program.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewMember'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/members/{member}:
    parameters:
    - {$ref: '#/components/parameters/SeasonId'}
    - in: path
      name: member
      required: true
      schema: {type: integer, minimum: 0}
      description: The member's number, from 0.
    delete:
      operationId: removeMember
      summary: Take a member out of the rounds to come
      description: They keep their results, but rank after all others and can't win.
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200': {description: The season., content: {application/json: {schema: {$ref: '#/components/schemas/Season'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/next:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    post:
      operationId: createNextSeason
      summary: Follow a season that is over with another, for the same members and settings
      description: People are invited again, and programs get new tokens.
      tags: [seasons]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      responses:
        '200':
          description: The next season. There is only one.
          content: {application/json: {schema: {$ref: '#/components/schemas/NewSeason'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '409': {$ref: '#/components/responses/Problem409', description: '`season-not-active`, `idempotency-conflict`'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/seasons:
    get:
      operationId: listMySeasons
      summary: List the seasons that you are in, are invited to or organise
      tags: [seasons]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: Newest first.
          content: {application/json: {schema: {$ref: '#/components/schemas/SeasonList'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/ratings:
    get:
      operationId: listMyRatings
      summary: List your ratings
      tags: [seasons]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: By game.
          content: {application/json: {schema: {$ref: '#/components/schemas/Ratings'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/me/webhook:
    get:
      operationId: getMyWebhook
      summary: See how your API key's webhook is faring
      tags: [webhooks]
      security: [{apiKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: This API key's webhook, if it has one.
          content: {application/json: {schema: {$ref: '#/components/schemas/MyWebhookState'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: setMyWebhook
      summary: Set or remove one webhook for all your matches and invitations
      description: It gets `decisions.waiting`. If anything waits now, the first call comes at once.
      tags: [webhooks]
      security: [{apiKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/MyWebhookChange'}, example: {url: 'https://example.org/hook'}}}
      responses:
        '200':
          description: This API key's webhook, if it has one.
          content: {application/json: {schema: {$ref: '#/components/schemas/MyWebhookState'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/webhook:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getWebhook
      summary: See how a seat's webhook is faring
      tags: [webhooks]
      security: [{seatToken: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The webhook of this token's key, if it has one.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookState'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: setWebhook
      summary: Set or remove a seat's webhook
      description: If the match is waiting for this seat, the first call comes at once.
      tags: [webhooks]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookChange'}
            example:
              seat: 0
              revision: 1
              url: https://example.org/hook
              signature: f139002f21aa7687b77d77c0b9a37093cd290a1eb59724589fa2b9e0285d6f93
      responses:
        '200':
          description: The webhook of the key that signed, with its secret.
          content: {application/json: {schema: {$ref: '#/components/schemas/WebhookState'}}}
        '401': {$ref: '#/components/responses/Problem401', description: '`bad-signature`'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-active`, `stale-revision`, `wrong-standing`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/chat:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: getMatchChat
      summary: See how a match's chat is faring
      tags: [chats]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The chat, if there is one.
          content: {application/json: {schema: {$ref: '#/components/schemas/ChatState'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: setMatchChat
      summary: Set or remove a match's chat
      description: The first post goes at once.
      tags: [chats]
      security: [{organiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/ChatChange'}, example: {url: 'https://discord.com/api/webhooks/1234/your-token'}}
      responses:
        '200': {description: 'The chat, if there is one.', content: {application/json: {schema: {$ref: '#/components/schemas/ChatState'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/seasons/{season_id}/chat:
    parameters: [{$ref: '#/components/parameters/SeasonId'}]
    get:
      operationId: getSeasonChat
      summary: See how a season's chat is faring
      tags: [chats]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The chat, if there is one.
          content: {application/json: {schema: {$ref: '#/components/schemas/ChatState'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
    post:
      operationId: setSeasonChat
      summary: Set or remove a season's chat
      description: It gets the news of every table too. The first post goes at once.
      tags: [chats]
      security: [{seasonOrganiserToken: []}, {apiKey: []}, {operatorKey: []}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/ChatChange'}, example: {url: 'https://discord.com/api/webhooks/1234/your-token'}}
      responses:
        '200': {description: 'The chat, if there is one.', content: {application/json: {schema: {$ref: '#/components/schemas/ChatState'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/public-keys:
    get:
      operationId: listPublicKeys
      summary: List the keys that sign this server's receipts and exports
      tags: [verifying]
      security: []
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The keys.
          content: {application/json: {schema: {$ref: '#/components/schemas/PublicKeys'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '500': {$ref: '#/components/responses/Problem500'}
  /v1/matches/{match_id}/receipts:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: listReceipts
      summary: Fetch the receipts of your moves, whether made here, by link or by reply
      tags: [verifying]
      security: [{seatToken: []}, {apiKey: []}]
      parameters:
      - in: query
        name: after
        description: The `sequence` of the last receipt that you have.
        schema: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991}
        required: false
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: Your moves, replaced ones too.
          content: {application/json: {schema: {$ref: '#/components/schemas/Receipts'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/matches/{match_id}/export:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      operationId: exportMatch
      summary: Export a finished match
      description: It holds the seed, every answer and every event of the game, those that were secret too.
      tags: [verifying]
      security: [{seatToken: []}, {apiKey: []}, {organiserToken: []}, {operatorKey: []}, {}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The whole record, with no address or credential.
          content: {application/json: {schema: {$ref: '#/components/schemas/Export'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '409': {$ref: '#/components/responses/Problem409', description: '`match-not-finished`'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /healthz:
    get:
      operationId: getHealth
      summary: Check the server's health
      tags: [server]
      security: []
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: Redis answers.
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /openapi.yaml:
    get:
      operationId: getSpec
      summary: Fetch this document
      tags: [server]
      security: []
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200': {description: This document., content: {application/yaml: {}}, headers: {ETag: {$ref: '#/components/headers/ETag'}}}
        '304': {$ref: '#/components/responses/NotModified'}
        '500': {$ref: '#/components/responses/Problem500'}
  /v1/games:
    get:
      operationId: listGames
      summary: List the games, with their seat ranges, options and bots
      tags: [server]
      security: []
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The games.
          content: {application/json: {schema: {$ref: '#/components/schemas/Games'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '500': {$ref: '#/components/responses/Problem500'}
  /v1/games/{game_id}:
    parameters: [{in: path, name: game_id, required: true, schema: {type: string, minLength: 1}, description: The game's `id`.}]
    get:
      operationId: getGame
      summary: Read a game's rules and built-in content
      tags: [server]
      security: []
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: The game.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameDetails'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '500': {$ref: '#/components/responses/Problem500'}
  /v1/inbound:
    post:
      operationId: postInbound
      summary: Hand over one raw mail
      description: |-
        It may have up to 75 MB, 20 levels and 1,000 parts. Attachments are dropped. Sending the same
        mail again is harmless.
      tags: [mail]
      security: [{inboundKey: []}]
      parameters:
      - in: query
        name: recipient
        description: The envelope's recipient. It is preferred to the headers.
        schema: {type: string, maxLength: 320}
        required: false
      requestBody: {required: true, content: {message/rfc822: {schema: {type: string, format: binary}}}}
      responses:
        '202':
          description: The mail is stored, or was none of ours.
          content: {application/json: {schema: {$ref: '#/components/schemas/Inbound'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '415': {$ref: '#/components/responses/Problem415'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/inbound/mailgun-mime:
    post:
      operationId: postMailgun
      summary: Take a mail from a Mailgun route
      description: The mail has the limits of `/v1/inbound`, and the whole post may have 110 MB.
      tags: [mail]
      security: [{inboundPassword: []}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [body-mime]
              properties:
                body-mime: {type: string, minLength: 1, description: The raw mail.}
                recipient: {type: string}
                sender: {type: string}
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [body-mime]
              properties:
                body-mime: {type: string, minLength: 1, description: The raw mail.}
                recipient: {type: string}
                sender: {type: string}
      responses:
        '200':
          description: The mail is stored, or was none of ours.
          content: {application/json: {schema: {$ref: '#/components/schemas/Inbound'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/inbound/sendgrid:
    post:
      operationId: postSendGrid
      summary: Take a mail from SendGrid's Inbound Parse
      description: |-
        Turn on "POST the raw, full MIME message". The limits are as for Mailgun. Without that option,
        or with a wrong password, the answer is 503, so that SendGrid keeps the mail and tries again.
      tags: [mail]
      security: [{inboundPassword: []}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [email]
              properties: {email: {type: string, minLength: 1, description: The raw mail.}, envelope: {type: string}}
      responses:
        '200':
          description: The mail is stored, or was none of ours.
          content: {application/json: {schema: {$ref: '#/components/schemas/Inbound'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/inbound/postmark:
    post:
      operationId: postPostmark
      summary: Take a mail from Postmark's inbound webhook
      description: Turn on "Include raw email content in JSON payload". The limits are as for Mailgun.
      tags: [mail]
      security: [{inboundPassword: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [RawEmail]
              properties:
                RawEmail: {type: string, minLength: 1, description: The raw mail.}
                OriginalRecipient: {type: string}
                Headers:
                  type: array
                  items: {type: object, properties: {Name: {type: string}, Value: {type: string}}}
                  description: If the first is `Return-Path`, it gives the envelope's sender.
            example:
              RawEmail: "Subject: Hello\r\n\r\npass"
      responses:
        '200':
          description: The mail is stored, or was none of ours.
          content: {application/json: {schema: {$ref: '#/components/schemas/Inbound'}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/status:
    get:
      operationId: readStatus
      summary: See what is failing
      description: '`/metrics` has the figures.'
      tags: [operating]
      security: [{operatorKey: []}]
      parameters: [{$ref: '#/components/parameters/IfNoneMatch'}]
      responses:
        '200':
          description: All that is failing.
          content: {application/json: {schema: {$ref: '#/components/schemas/ServerStatus'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/matches:
    get:
      operationId: searchMatches
      summary: List matches, with who is awaited and since when
      tags: [operating]
      security: [{operatorKey: []}]
      parameters:
      - {$ref: '#/components/parameters/Cursor'}
      - {$ref: '#/components/parameters/Limit'}
      - in: query
        name: player
        description: An address that plays, is invited or organises.
        schema: {type: string}
        required: false
      - in: query
        name: status
        description: Where they stand.
        schema: {type: string, enum: [inviting, active, paused, finished, abandoned]}
        required: false
      - {in: query, name: game, description: A game's id., schema: {type: string}, required: false}
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: A page of the matches that meet every filter.
          content: {application/json: {schema: {$ref: '#/components/schemas/ListedMatches'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/matches/{match_id}:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    delete:
      operationId: deleteMatch
      summary: Delete a match, with everything that belongs to it
      description: If it was not over, its players are told. Ratings and a season keep its result.
      tags: [operating]
      security: [{operatorKey: []}]
      responses:
        '204': {description: It is gone.}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player:
    get:
      operationId: showPlayer
      summary: Show what is known of an address
      tags: [operating]
      security: [{operatorKey: []}]
      parameters:
      - {in: query, name: email, description: The person's address., schema: {type: string}, required: true}
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The person.
          content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player/set-address:
    post:
      operationId: setPlayerAddress
      summary: Move a person's seats to a new address
      description: |-
        Old links and keys die, waiting turns are sent again, and both addresses and each table are
        told. A seat stays behind in a match where the new address has one already.
      tags: [operating]
      security: [{operatorKey: []}]
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/NewAddressRequest'}, example: {email: ben@example.org, new_email: ben@example.net}}
      responses:
        '200': {description: 'The person, as things now stand.', content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player/mail-on:
    post:
      operationId: turnPlayerMailOn
      summary: Turn a person's mail back on, and send their waiting turns again
      tags: [operating]
      security: [{operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerRequest'}, example: {email: ben@example.org}}}
      responses:
        '200': {description: 'The person, as things now stand.', content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player/ban:
    post:
      operationId: banPlayer
      summary: Ban a mailbox, under all its spellings
      description: It gets no more mail. Its sign-ins, links and keys die, and bots mind its seats.
      tags: [operating]
      security: [{operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerRequest'}, example: {email: ben@example.org}}}
      responses:
        '200': {description: 'The person, as things now stand.', content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player/unban:
    post:
      operationId: unbanPlayer
      summary: Lift a ban
      tags: [operating]
      security: [{operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerRequest'}, example: {email: ben@example.org}}}
      responses:
        '200': {description: 'The person, as things now stand.', content: {application/json: {schema: {$ref: '#/components/schemas/Profile'}}}}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/player/erase:
    post:
      operationId: erasePlayer
      summary: Erase a person, as if they had deleted their account
      tags: [operating]
      security: [{operatorKey: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PlayerRequest'}, example: {email: ben@example.net}}}
      responses:
        '204': {description: They are erased.}
        '401': {$ref: '#/components/responses/Problem401'}
        '403': {$ref: '#/components/responses/Problem403'}
        '404': {$ref: '#/components/responses/Problem404', description: '`not-found`'}
        '413': {$ref: '#/components/responses/Problem413'}
        '422': {$ref: '#/components/responses/Problem422'}
        '429': {$ref: '#/components/responses/Problem429'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/mail-log:
    get:
      operationId: readMailLog
      summary: Read what became of recent mail, in and out
      tags: [operating]
      security: [{operatorKey: []}]
      parameters:
      - in: query
        name: limit
        description: The most lines wanted.
        schema: {type: integer, default: 100, minimum: 1, maximum: 20000}
        required: false
      - {in: query, name: to, description: Only mail to or from this address., schema: {type: string}, required: false}
      - {in: query, name: match, description: Only mail about the match with this id., schema: {type: string}, required: false}
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The latest lines that meet every filter.
          content: {application/json: {schema: {$ref: '#/components/schemas/MailLog'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '404': {$ref: '#/components/responses/Problem404'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
  /v1/operator/action-log:
    get:
      operationId: readActionLog
      summary: Read what the operator has done
      tags: [operating]
      security: [{operatorKey: []}]
      parameters:
      - in: query
        name: limit
        description: The most lines wanted.
        schema: {type: integer, default: 100, minimum: 1, maximum: 20000}
        required: false
      - {$ref: '#/components/parameters/IfNoneMatch'}
      responses:
        '200':
          description: The latest lines.
          content: {application/json: {schema: {$ref: '#/components/schemas/ActionLog'}}}
          headers: {ETag: {$ref: '#/components/headers/ETag'}}
        '304': {$ref: '#/components/responses/NotModified'}
        '401': {$ref: '#/components/responses/Problem401'}
        '422': {$ref: '#/components/responses/Problem422', description: '`invalid`'}
        '500': {$ref: '#/components/responses/Problem500'}
        '503': {$ref: '#/components/responses/Problem503'}
webhooks:
  decisions.waiting:
    post:
      operationId: onDecisionsWaiting
      summary: New decisions wait for this API key's owner
      tags: [webhooks]
      security: []
      parameters:
      - {$ref: '#/components/parameters/WebhookId'}
      - {$ref: '#/components/parameters/WebhookTimestamp'}
      - {$ref: '#/components/parameters/WebhookSignature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DecisionsWaitingCall'}
            example:
              timestamp: '2030-01-07T12:00:00Z'
              type: decisions.waiting
              data: {decisions: [{kind: move, match_id: hhz4hzutcfbvdxf62qd6, season_id: null}]}
      responses: {2XX: {description: Received. Anything else is tried again later.}, '410': {description: Switches the webhook off.}}
  turn.yours:
    post:
      operationId: onYourTurn
      summary: The match waits for this seat
      tags: [webhooks]
      security: []
      parameters:
      - {$ref: '#/components/parameters/WebhookId'}
      - {$ref: '#/components/parameters/WebhookTimestamp'}
      - {$ref: '#/components/parameters/WebhookSignature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/YourTurnCall'}
            example:
              timestamp: '2030-01-07T12:00:00Z'
              type: turn.yours
              data: {match_id: rqxaogecftshzkghiedw, seat: 0, last_event: 2, turn: 1, deadline: '2030-01-09T12:00:00Z'}
      responses: {2XX: {description: Received. Anything else is tried again later.}, '410': {description: Switches the webhook off.}}
  turn.resolved:
    post:
      operationId: onTurnResolved
      summary: One or more turns have resolved
      tags: [webhooks]
      security: []
      parameters:
      - {$ref: '#/components/parameters/WebhookId'}
      - {$ref: '#/components/parameters/WebhookTimestamp'}
      - {$ref: '#/components/parameters/WebhookSignature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TurnResolvedCall'}
            example:
              timestamp: '2030-01-07T12:00:00Z'
              type: turn.resolved
              data: {match_id: rqxaogecftshzkghiedw, seat: 0, last_event: 2, first_turn: 1, turn: 1}
      responses: {2XX: {description: Received. Anything else is tried again later.}, '410': {description: Switches the webhook off.}}
  match.finished:
    post:
      operationId: onMatchFinished
      summary: The match is over
      tags: [webhooks]
      security: []
      parameters:
      - {$ref: '#/components/parameters/WebhookId'}
      - {$ref: '#/components/parameters/WebhookTimestamp'}
      - {$ref: '#/components/parameters/WebhookSignature'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MatchFinishedCall'}
            example:
              timestamp: '2030-01-07T12:00:00Z'
              type: match.finished
              data: {match_id: rqxaogecftshzkghiedw, seat: 0, last_event: 17, status: finished, winners: [1]}
      responses: {2XX: {description: Received. Anything else is tried again later.}, '410': {description: Switches the webhook off.}}
components:
  securitySchemes:
    apiKey: {type: http, scheme: bearer, description: 'From pairing, or a player''s account page. It acts for them in all their matches.'}
    seatToken: {type: http, scheme: bearer, description: 'Reads one seat''s view, events, plan and receipts. It can''t move.'}
    organiserToken: {type: http, scheme: bearer, description: 'Manages one match, and reads what a spectator may.'}
    seasonOrganiserToken: {type: http, scheme: bearer, description: 'Manages one season, and reads it.'}
    memberToken: {type: http, scheme: bearer, description: A program's place in one season. It fetches the keys of that program's seats.}
    operatorKey: {type: http, scheme: bearer, description: The server's `BACKLINE_OPERATOR_KEY`.}
    inboundKey: {type: http, scheme: bearer, description: 'The server''s `BACKLINE_INBOUND_KEY`, for the mail server that posts replies.'}
    inboundPassword: {type: http, scheme: basic, description: 'HTTP Basic for a mail provider: any user name, and `BACKLINE_INBOUND_KEY`.'}
  parameters:
    MatchId: {in: path, name: match_id, required: true, schema: {type: string, minLength: 1}, description: The match's `id`.}
    SeasonId: {in: path, name: season_id, required: true, schema: {type: string, minLength: 1}, description: The season's `id`.}
    Cursor:
      in: query
      name: cursor
      description: The `next_cursor` of the page before.
      schema: {type: string, pattern: '^[0-9]{1,18}[a-z2-7]{20}$'}
      required: false
    Limit:
      in: query
      name: limit
      description: The most entries wanted.
      schema: {type: integer, default: 100, minimum: 1, maximum: 100}
      required: false
    Prefer:
      in: header
      name: Prefer
      description: '`wait=N`, with `If-None-Match`, holds the request for up to N seconds, and at most 60: 200 as soon as your body changes, else 304. The answer has `Preference-Applied` if the server does so.'
      schema: {type: string}
    IfNoneMatch: {in: header, name: If-None-Match, description: An `ETag` that you have., schema: {type: string}}
    IdempotencyKey:
      in: header
      name: Idempotency-Key
      description: A value of your own, new for each request, such as a UUID. For a day, the same key and body give the same id and credentials again, so a lost answer is safe to retry.
      schema: {type: string, pattern: '^[!-~]{1,255}$'}
    WebhookId: {in: header, name: webhook-id, description: The same for each try of one call., schema: {type: string}, required: true}
    WebhookTimestamp:
      in: header
      name: webhook-timestamp
      description: When this try was sent, in seconds since the epoch.
      schema: {type: string}
      required: true
    WebhookSignature:
      in: header
      name: webhook-signature
      description: One or more Standard Webhooks `v1` signatures, parted by spaces.
      schema: {type: string}
      required: true
  headers: {ETag: {description: A hash of this body., schema: {type: string}}}
  responses:
    NotModified: {description: Nothing that this reader may see has changed.}
    Problem401:
      description: '`bad-credentials`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:backline:problem:bad-credentials
            title: The bearer token is missing or wrong
            status: 401
            code: bad-credentials
            detail: This takes a player's API key as the bearer.
    Problem403:
      description: '`forbidden`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:backline:problem:forbidden
            title: These credentials don't allow that
            status: 403
            code: forbidden
            detail: You have no seat in this match.
    Problem404:
      description: '`not-found`, `unknown-match`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:backline:problem:unknown-match
            title: There is no such match
            status: 404
            code: unknown-match
            detail: No match has this id. It may have been removed.
    Problem409:
      description: '`season-not-active`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:backline:problem:match-not-finished
            title: The match has not finished
            status: 409
            code: match-not-finished
            detail: Only a finished match has an export. Its secrets are kept until then.
    Problem413: {description: '`too-large`', content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    Problem415: {description: '`unsupported-media-type`', content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    Problem422:
      description: '`malformed-json`, `invalid`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: urn:backline:problem:invalid
            title: A field is missing or has a wrong value
            status: 422
            code: invalid
            detail: 'nonce: Must be 8 to 64 of A-Z, a-z, 0-9, _ and -.'
            errors: [{field: nonce, detail: 'Must be 8 to 64 of A-Z, a-z, 0-9, _ and -.'}]
    Problem429:
      description: '`rate-limited`'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
      headers: {Retry-After: {description: How many seconds to wait., schema: {type: string}}}
    Problem500: {description: '`internal-error`', content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    Problem503:
      description: '`unavailable`'
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
      headers: {Retry-After: {description: How many seconds to wait., schema: {type: string}}}
  schemas:
    Fault:
      type: object
      properties:
        field: {type: string, description: A path such as `seats.1.email`.}
        detail: {type: string, description: What is wrong there.}
      required: [detail, field]
    Problem:
      type: object
      properties:
        type: {type: string, description: Ends in the code.}
        title: {type: string, description: The same for every problem with this code.}
        status: {type: integer, description: The HTTP status.}
        code:
          type: string
          description: |
            Stable: branch on this. Expect new codes.

            | Code | Status | Meaning |
            |---|---|---|
            | `bad-request` | 400 | The request can't be understood |
            | `bad-credentials` | 401 | The bearer token is missing or wrong |
            | `bad-signature` | 401 | The signature doesn't match |
            | `forbidden` | 403 | These credentials don't allow that |
            | `not-found` | 404 | There is nothing at this address |
            | `unknown-match` | 404 | There is no such match |
            | `bad-link` | 404 | This link is damaged or no longer valid |
            | `method-not-allowed` | 405 | This address doesn't take that method |
            | `match-not-active` | 409 | The match is not being played just now |
            | `match-not-finished` | 409 | The match has not finished |
            | `season-not-active` | 409 | That can't be done at this stage of the season |
            | `wrong-turn` | 409 | That is not the current turn |
            | `turn-closed` | 409 | The turn has closed |
            | `seat-not-asked` | 409 | This seat is not asked in this turn |
            | `answer-final` | 409 | The answer can't be changed again |
            | `nonce-reused` | 409 | The nonce was used for another move |
            | `stale-revision` | 409 | The revision must rise with each signed action |
            | `wrong-standing` | 409 | That can't be done with this seat now |
            | `idempotency-conflict` | 409 | The idempotency key was used for another request |
            | `too-large` | 413 | The body is too large |
            | `unsupported-media-type` | 415 | The body has the wrong media type |
            | `malformed-json` | 422 | The body is not valid JSON |
            | `invalid` | 422 | A field is missing or has a wrong value |
            | `invalid-content` | 422 | The card set or map has faults |
            | `choice-not-offered` | 422 | That choice is not offered |
            | `impossible-plan` | 422 | The plan can't be followed |
            | `rate-limited` | 429 | Too many requests |
            | `internal-error` | 500 | The server met a fault |
            | `unavailable` | 503 | The server can't take this just now |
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
          - season-not-active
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
        detail: {type: string, description: 'The cause, for a person.'}
        errors: {type: array, description: The fields at fault., items: {$ref: '#/components/schemas/Fault'}}
      required: [code, detail, status, title, type]
    DeviceCode:
      type: object
      properties:
        device_code: {type: string, description: 'Keep it secret, and send it to `/v1/device/token`.'}
        user_code: {type: string, description: Show it to your user.}
        verification_uri: {type: string, description: Show it too. The code is typed there.}
        verification_uri_complete: {type: string, description: 'With the code filled in, for a link or a QR code.'}
        expires_in: {type: integer, description: Seconds for which the codes work.}
        interval: {type: integer, description: Seconds to wait between requests for the token.}
      required: [device_code, expires_in, interval, user_code, verification_uri, verification_uri_complete]
      examples:
      - device_code: kd1-gxdlftst-6wywkisklc3zdx3k6hmd-1894018500-dzznqfcuyuhrfouxkept4gzzdl
        user_code: GXDL-FTST
        verification_uri: https://example.org/device
        verification_uri_complete: https://example.org/device/gxdlftst
        expires_in: 900
        interval: 5
    DeviceError:
      type: object
      properties:
        error:
          type: string
          description: 'Ask again after `authorization_pending`. After `slow_down`, also add 5 seconds to the interval. Any other is final: `access_denied`, `expired_token`, `invalid_grant`, `invalid_request` or `unsupported_grant_type`.'
        error_description: {type: string, description: 'The cause, for a developer.'}
      required: [error, error_description]
      examples: [{error: authorization_pending, error_description: The code has not been approved yet.}]
    DeviceToken:
      type: object
      properties:
        access_token: {type: string, description: An API key. It works until its owner revokes it.}
        token_type: {type: string, description: Always `Bearer`.}
        signing_key: {type: string, description: 'Signs for any seat of yours, for as long as this API key lives. See *Signing*.'}
      required: [access_token, signing_key, token_type]
      examples:
      - access_token: k1-cfe00dde46ef942601ffafb9e2825e80-ys5ynq6ryqtrapbujra6-mrxrahvmn3vsbear6uegckwmkf
        token_type: Bearer
        signing_key: cea9363fdcd189e7db05e2277b4cbb5c28c02e279741d824055100035ddb524d
    Choice:
      type: object
      properties:
        id: {type: string, description: What to send as the move's `choice`.}
        label: {type: string, description: The choice in words.}
        details: {oneOf: [{$ref: '#/components/schemas/ChoiceDetails'}, {type: 'null'}]}
      required: [details, id, label]
    Prompt:
      type: object
      properties:
        kind: {type: string, description: The sort of decision. Expect new kinds.}
        question: {type: string, description: The question in words.}
        help: {type: string, description: A sentence for a newcomer.}
        sealed: {type: boolean, description: 'A sealed answer stays secret, and can be changed until the turn closes.'}
        default: {type: string, description: The choice that is played at the deadline.}
        answer: {type: [string, 'null'], description: The reader's own stored choice.}
        plan_fault: {type: [string, 'null'], description: Why one of the reader's orders has just lapsed.}
        choices: {type: array, description: Every allowed answer., items: {$ref: '#/components/schemas/Choice'}}
      required: [answer, choices, default, help, kind, plan_fault, question, sealed]
    Decision:
      type: object
      properties:
        match_id: {type: string, description: The match that waits for you.}
        title: {type: string, description: That match's title.}
        game: {type: string, description: The game's id.}
        seat: {type: integer, description: Your seat.}
        turn: {type: integer, description: The turn to answer.}
        deadline: {type: [string, 'null'], format: date-time}
        prompt: {$ref: '#/components/schemas/Prompt'}
      required: [deadline, game, match_id, prompt, seat, title, turn]
    Invitation:
      type: object
      properties:
        match_id: {type: [string, 'null'], description: Null for an invitation to a season.}
        season_id: {type: [string, 'null'], description: Only for an invitation to a season.}
        title: {type: string, description: The match's or the season's.}
        game: {type: string, description: The game's id.}
        seat: {type: [integer, 'null'], description: The seat that is kept for you in a match.}
        invited_by: {type: [string, 'null'], description: 'The organiser''s address, if they have proved it.'}
        deadline: {type: [string, 'null'], format: date-time, description: When it lapses.}
      required: [deadline, game, invited_by, match_id, season_id, seat, title]
    MindedSeat:
      type: object
      properties:
        match_id: {type: string, description: The match that waits for you.}
        title: {type: string, description: That match's title.}
        game: {type: string, description: The game's id.}
        seat: {type: integer, description: Your seat.}
        deadline: {type: [string, 'null'], format: date-time, description: 'When the match ends, if it is paused.'}
      required: [deadline, game, match_id, seat, title]
    Ahead:
      type: object
      properties:
        id: {type: string, description: What to send as `question`. It changes whenever the meaning does.}
        kind: {type: string, description: That of the prompt which the answer is for.}
        question: {type: string, description: The question in words.}
        help: {type: string, description: What the answer will do.}
        standing: {type: boolean, description: Whether the answer goes on being played until it is withdrawn.}
        choices:
          type: array
          description: Send one's `id`, or `later` to be asked when it comes up.
          items: {$ref: '#/components/schemas/Choice'}
      required: [choices, help, id, kind, question, standing]
    AheadDecision:
      type: object
      properties:
        match_id: {type: string, description: The match that waits for you.}
        title: {type: string, description: That match's title.}
        game: {type: string, description: The game's id.}
        seat: {type: integer, description: Your seat.}
        question: {$ref: '#/components/schemas/Ahead'}
      required: [game, match_id, question, seat, title]
    DecisionList:
      type: object
      properties:
        next_cursor: {type: [string, 'null'], description: Send it as `cursor` for the next page. Null on the last.}
        decisions: {type: array, description: 'The moves that are due, soonest deadline first.', items: {$ref: '#/components/schemas/Decision'}}
        invitations:
          type: array
          description: Answer at the match's or the season's `/join` or `/leave`.
          items: {$ref: '#/components/schemas/Invitation'}
        minded:
          type: array
          description: A bot plays these seats until you sign `take-back` for their `/actions`.
          items: {$ref: '#/components/schemas/MindedSeat'}
        ahead:
          type: array
          description: The next question asked ahead in each match. Answer at its `/ahead`.
          items: {$ref: '#/components/schemas/AheadDecision'}
      required: [decisions, next_cursor]
      examples:
      - decisions:
        - match_id: hhz4hzutcfbvdxf62qd6
          title: Mellow Bassline
          game: rockband-manager
          seat: 2
          turn: 1
          deadline: '2030-01-09T12:00:00Z'
          prompt:
            kind: open-auction
            question: Which Rockstar do you put up for auction?
            help: Each rival bids once. You speak last, and need only match the highest bid.
            sealed: false
            default: bass
            answer: null
            plan_fault: null
            choices:
            - id: vocals
              label: 'Mumbles McGee (vocals: Charisma 1, Talent 1, Opportunism 1)'
              details: {kind: open-auction, rockstar: Mumbles McGee, instrument: vocals}
        invitations: []
        minded: []
        ahead: []
        next_cursor: null
    Seat:
      type: object
      properties:
        seat: {type: integer, description: Its number.}
        name: {type: string, description: Its player's name.}
        band: {type: [string, 'null'], description: Its band's name.}
        kind:
          type: string
          description: The credentials of a `client` seat were handed to the match's creator or organiser.
          enum: [mail, client, bot]
        bot: {type: [string, 'null'], description: Which of the game's `bots` has a seat of the kind `bot`.}
        standing:
          type: string
          description: Once the match has begun, a bot plays any seat that is not `playing`.
          enum: [open, invited, declined, playing, minded, resigned]
        away_until: {type: [string, 'null'], format: date-time, description: The end of a vacation.}
      required: [away_until, band, bot, kind, name, seat, standing]
    ScorePart:
      type: object
      properties: {label: {type: string, description: Where the points came from.}, points: {type: integer, description: How many.}}
      required: [label, points]
    Score:
      type: object
      properties:
        seat: {type: integer, description: Whose score it is.}
        total: {type: integer, description: The sum of the breakdown.}
        breakdown: {type: array, description: The points by source., items: {$ref: '#/components/schemas/ScorePart'}}
        rank:
          type: integer
          description: 1 for each winner, then by total and the game's tie-break. Equals share one. At a season's table, forfeits come last. An export has none.
      required: [breakdown, seat, total]
    Outcome:
      type: object
      properties:
        winners: {type: array, description: More than one for a shared win. A season's forfeit can't win., items: {type: integer}}
        scores: {type: array, description: In seat order., items: {$ref: '#/components/schemas/Score'}}
        note: {type: [string, 'null'], description: 'Explains a tie-break, a forfeit or an early end.'}
      required: [note, scores, winners]
    MatchSummary:
      type: object
      properties:
        id: {type: string, description: The match's id.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        season: {type: [string, 'null'], description: The id of the season that it is part of.}
        game: {type: string, description: The game's id.}
        options: {$ref: '#/components/schemas/Options'}
        turn_seconds: {type: integer, description: The time for each turn.}
        status: {type: string, description: Where the match stands., enum: [inviting, active, paused, finished, abandoned]}
        seats: {type: array, description: Everyone at the table., items: {$ref: '#/components/schemas/Seat'}}
        seat: {type: [integer, 'null'], description: 'Your seat, if you hold one, are invited to it or have resigned it.'}
        organising: {type: boolean, description: Whether you are its organiser.}
        turn: {type: integer, description: 'Counts from 1, and is 0 before the start.'}
        waiting_for: {type: array, description: The seats whose answers are still to come., items: {type: integer}}
        deadline: {type: [string, 'null'], format: date-time}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
        outcome: {anyOf: [{$ref: '#/components/schemas/Outcome'}, {type: 'null'}]}
      required:
      - created_at
      - deadline
      - ended_at
      - game
      - id
      - options
      - organising
      - outcome
      - season
      - seat
      - seats
      - status
      - title
      - turn
      - turn_seconds
      - waiting_for
      examples:
      - id: hhz4hzutcfbvdxf62qd6
        title: Mellow Bassline
        season: null
        game: rockband-manager
        options: {pace: express}
        turn_seconds: 172800
        status: inviting
        seats: [{seat: 0, name: Ada, band: null, kind: mail, bot: null, standing: playing, away_until: null}]
        seat: 2
        organising: false
        turn: 0
        waiting_for: []
        deadline: null
        created_at: '2030-01-07T12:00:00Z'
        ended_at: null
        outcome: null
    MatchList:
      type: object
      properties:
        next_cursor: {type: [string, 'null'], description: Send it as `cursor` for the next page. Null on the last.}
        matches: {type: array, description: Newest first., items: {$ref: '#/components/schemas/MatchSummary'}}
      required: [matches, next_cursor]
      examples:
      - next_cursor: null
        matches:
        - id: hhz4hzutcfbvdxf62qd6
          title: Mellow Bassline
          season: null
          game: rockband-manager
          options: {pace: express}
          turn_seconds: 172800
          status: inviting
          seats: [{seat: 0, name: Ada, band: null, kind: mail, bot: null, standing: playing, away_until: null}]
          seat: null
          organising: false
          turn: 0
          waiting_for: []
          deadline: null
          created_at: '2030-01-07T12:00:00Z'
          ended_at: null
          outcome: null
    VacationRequest:
      type: object
      properties: {days: {type: integer, minimum: 0, maximum: 60, description: From now. 0 ends a vacation.}}
      required: [days]
      additionalProperties: false
    AllowanceEnd:
      type: object
      properties: {match_id: {type: string, description: The match.}, waits_until: {type: string, format: date-time}}
      required: [match_id, waits_until]
    Vacation:
      type: object
      properties:
        away_until: {type: [string, 'null'], format: date-time}
        running_out: {type: array, description: The matches that stop waiting before that., items: {$ref: '#/components/schemas/AllowanceEnd'}}
      required: [away_until, running_out]
      examples: [{away_until: '2030-01-12T12:00:00Z', running_out: []}]
    JoinRequest:
      type: object
      properties:
        name: {type: string, maxLength: 60, description: 'Shown to everyone. Without one, your account''s is used.'}
        band: {type: [string, 'null'], maxLength: 60, description: The band's name.}
        join_url: {type: string, description: The link that the organiser shared. A match in the lobby needs none.}
        entropy: {type: string, maxLength: 128, description: 'Randomness of your own, mixed into the deal.'}
      additionalProperties: false
    SeatKey:
      type: object
      properties:
        key: {type: integer, description: 'Its number, by which it is revoked.'}
        label: {type: string, description: The app that holds it.}
        created_at: {type: string, format: date-time}
      required: [created_at, key, label]
    SeatKeys:
      type: object
      properties:
        seat: {type: integer, description: Your seat.}
        keys: {type: array, description: 'Its live keys, oldest first.', items: {$ref: '#/components/schemas/SeatKey'}}
      required: [keys, seat]
      examples: [{seat: 2, keys: [{key: 1, label: My phone, created_at: '2030-01-07T12:00:00Z'}]}]
    KeyRequest:
      type: object
      properties: {label: {type: string, description: The app that will hold it., maxLength: 60}}
      required: [label]
      additionalProperties: false
    NewSeatKey:
      type: object
      properties:
        seat: {type: integer, description: Your seat.}
        key: {type: integer, description: 'Its number, by which it is revoked.'}
        token: {type: string, description: 'A bearer token for the seat, which only reads.'}
        signing_key: {type: string, description: The key for moves. Shown this once.}
      required: [key, seat, signing_key, token]
      examples:
      - seat: 2
        key: 1
        token: s1-hhz4hzutcfbvdxf62qd6-2-2-1-md5qazqclxtw7ypoo2omwsf6hj
        signing_key: cab91f2147e7e09533bf9bca96ddf2587524f3672035b1e85dfbc50bc698d4df
    Move:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: The seat that signed.}
        signature: {type: string, maxLength: 128, description: HMAC-SHA256 in hex. See *Signing*.}
        turn: {type: integer, minimum: 0, maximum: 9007199254740991, description: The turn that this answers.}
        choice: {type: string, pattern: '^[a-z0-9-]{1,64}$', description: An offered choice's `id`.}
        nonce: {type: string, pattern: '^[A-Za-z0-9_-]{8,64}$', description: 'New for each move, and the same for each retry of it.'}
      required: [choice, nonce, seat, signature, turn]
      additionalProperties: false
    Match:
      type: object
      properties:
        id: {type: string, description: The match's id.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        season: {type: [string, 'null'], description: The id of the season that it is part of.}
        game: {type: string, description: The game's id. Expect new games.}
        options: {$ref: '#/components/schemas/Options'}
        turn_seconds: {type: integer, description: The time for each turn.}
        commitment: {type: string, description: 'SHA-256 of the server''s secret for this match, in hex.'}
        status: {type: string, description: Where the match stands., enum: [inviting, active, paused, finished, abandoned]}
        status_reason:
          type: [string, 'null']
          description: One of seat-declined, invitations-expired, everyone-quiet, paused-by-organiser, ended-by-organiser, set-aside, out-of-time, round-ended, voided; expect more.
        seats: {type: array, description: Everyone at the table., items: {$ref: '#/components/schemas/Seat'}}
        seat: {type: [integer, 'null'], description: 'The reader''s seat, or null for a spectator.'}
        turn: {type: integer, description: 'Counts from 1, and is 0 before the start. It moves when a turn resolves.'}
        waiting_for: {type: array, description: The seats whose answers are still to come., items: {type: integer}}
        deadline: {type: [string, 'null'], format: date-time}
        view: {description: Null before the start., oneOf: [{$ref: '#/components/schemas/View'}, {type: 'null'}]}
        prompt: {anyOf: [{$ref: '#/components/schemas/Prompt'}, {type: 'null'}]}
        outcome: {anyOf: [{$ref: '#/components/schemas/Outcome'}, {type: 'null'}]}
      required:
      - commitment
      - deadline
      - game
      - id
      - options
      - outcome
      - prompt
      - season
      - seat
      - seats
      - status
      - status_reason
      - title
      - turn
      - turn_seconds
      - view
      - waiting_for
      examples:
      - id: rqxaogecftshzkghiedw
        title: Roaring Sparrow
        season: null
        game: rock-star-legend
        options: {ending: tour, rounds: 2, pace: classic}
        turn_seconds: 172800
        commitment: e27522092ea55a439183e1561cb29d0d2f0c63f091262ffd2d48921b0da3146f
        status: active
        status_reason: null
        seats: [{seat: 0, name: My client, band: null, kind: client, bot: null, standing: playing, away_until: null}]
        seat: 0
        turn: 1
        waiting_for: [0]
        deadline: '2030-01-09T12:00:00Z'
        view:
          game: rock-star-legend
          seat: 0
          ending: tour
          pace: classic
          round: 0
          last_round: 2
          phase: set-up
          order_of_play: [0, 1]
          to_play: [0, 1]
          mover: 0
          cities:
          - id: berlin
            name: Berlin
            lat: 52.52
            lon: 13.4
            genre: rock
            links: [delhi, nairobi, reykjavik]
            owner: null
            fans: 0
          bands: [{seat: 0, genre: null, city: null, hand_size: 0, out: false, fans: 0, cities: 0, place: 1, safe: false}]
          contest: null
          deck_size: 27
          hand: []
          order: null
          reachable: [berlin, dakar, delhi]
          first: null
          default_card: null
          safety: {cities: 2, rounds: 60}
        prompt:
          kind: genre
          question: What does your band play?
          help: You start in a city of your genre, and each such city gives you two fan bases.
          sealed: false
          default: alternative
          answer: null
          plan_fault: null
          choices:
          - id: alternative
            label: 'Alternative: start in Jakarta or New York'
            details: {kind: genre, genre: alternative, cities: [jakarta, new-york]}
        outcome: null
    AcceptedMove:
      type: object
      properties:
        seat: {type: integer, description: The seat that moved.}
        turn: {type: integer, description: The turn that it answered.}
        choice: {type: string, description: What was stored.}
        sequence: {type: integer, description: 'Counts the seat''s moves. Within a turn, the highest is the one played.'}
        receipt: {type: string, description: The server's signed word that it took this move. See *Receipts*.}
        salt: {type: string, description: 'Opens the receipt, so keep it as secret as the choice.'}
        match:
          description: 'Only after a move with `Prefer: wait`: the match as the seat could read it when the wait ended. If it is missing, the move is stored all the same: read the match.'
          $ref: '#/components/schemas/Match'
      required: [choice, receipt, salt, seat, sequence, turn]
      examples:
      - seat: 0
        turn: 1
        choice: rock
        sequence: 1
        receipt: receipt-v1.rqxaogecftshzkghiedw.0.1.1.0871245159cfe510b2fd338013aa1b42d247f29e8405d84b75fdd6468e256151.83f5eb0ab450e86141be2c331166594ba9ca94c451c81b57ab6ab58de16ecba7.5170a19f2d85fc8e752ae2c5056e60d45b3e3a1e325e57c9bbd4f19d32cae058bbcab7b948694cdcc6726975855064976ddc95c730c1bd486fed95fd6f2e0107
        salt: c399d16748b3eac428a1a2c18ea50df8
    Order:
      type: object
      properties:
        id: {type: string, description: 'Names it in events. Send it as `question`, with `later`, to stop it.'}
        title: {type: string, description: 'A few words that name it, and nothing secret.'}
        question: {description: Answer it to change it., $ref: '#/components/schemas/Ahead'}
        choice: {type: string, description: 'A choice''s `id`, or `later` for an exception to a standing order.'}
        answer: {type: string, description: The choice in words.}
        given_at: {type: string, format: date-time, description: When it was given.}
      required: [answer, choice, given_at, id, question, title]
    Orders:
      type: object
      properties:
        revision: {type: integer, description: 'Of the seat''s last signed plan, action or webhook.'}
        orders: {type: array, description: Oldest first., items: {$ref: '#/components/schemas/Order'}}
        questions:
          type: array
          description: Every question that has no order yet, most pressing first.
          items: {$ref: '#/components/schemas/Ahead'}
      required: [orders, questions, revision]
      examples:
      - revision: 3
        orders: []
        questions:
        - id: random-cards
          kind: concert
          question: From now on, pick your Concert Card at random at concerts?
          help: Every band puts down a card at every concert, so this saves the most waiting. It doesn't cover battles.
          standing: true
          choices: [{id: random, label: 'Yes, pick at random for me', details: null}]
    Pick:
      type: object
      properties:
        id: {type: string, description: What to send among an entry's `picks`.}
        label: {type: string, description: The pick in words.}
      required: [id, label]
    Slot:
      type: object
      properties:
        id: {type: string, description: What to send as an entry's `slot`.}
        group: {type: string, description: A heading for slots that belong together.}
        question: {type: string, description: The question in words.}
        picks: {type: array, description: What it can hold., items: {$ref: '#/components/schemas/Pick'}}
        most: {type: integer, description: 'How many picks it takes, in order of use.'}
        repeats: {type: boolean, description: Whether a pick may come twice.}
        soon: {type: boolean, description: Whether the table will shortly wait for this seat if it stays empty.}
      required: [group, id, most, picks, question, repeats, soon]
    Planned:
      type: object
      properties:
        slot: {type: string, description: A slot's `id`.}
        picks: {type: array, description: 'Pick ids, in order.', items: {type: string}}
      required: [picks, slot]
    Plan:
      type: object
      properties:
        revision: {type: integer, description: 'Of the seat''s last signed plan, action or webhook.'}
        slots: {type: array, description: The questions that can be answered ahead of time., items: {$ref: '#/components/schemas/Slot'}}
        entries: {type: array, description: The answers waiting to be used., items: {$ref: '#/components/schemas/Planned'}}
        ahead:
          type: array
          description: The questions worth asking now, most pressing first, after any open prompt.
          items: {$ref: '#/components/schemas/Ahead'}
        asks_ahead: {type: boolean, description: False once the player has turned them off.}
      required: [entries, revision, slots]
      examples:
      - revision: 2
        slots:
        - id: start
          group: Set-up
          question: Where will your band start?
          picks: [{id: berlin, label: 'Berlin, linked to Delhi, Nairobi and Reykjavik (Rock)'}]
          most: 3
          repeats: false
          soon: false
        entries: []
        ahead:
        - id: random-cards
          kind: concert
          question: From now on, pick your Concert Card at random at concerts?
          help: Every band puts down a card at every concert, so this saves the most waiting. It doesn't cover battles.
          standing: true
          choices: [{id: random, label: 'Yes, pick at random for me', details: null}]
        asks_ahead: true
    PlanEntry:
      type: object
      properties:
        slot: {type: string, pattern: '^[a-z0-9-]{1,64}$', description: A slot's `id`.}
        picks:
          type: array
          maxItems: 60
          description: Pick ids, in order. An empty list withdraws the entry.
          items: {type: string, pattern: '^[a-z0-9-]{1,64}$'}
      required: [picks, slot]
      additionalProperties: false
    PlanChange:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: The seat that signed.}
        signature: {type: string, maxLength: 128, description: HMAC-SHA256 in hex. See *Signing*.}
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in any plan, action or webhook.
        entries:
          type: array
          maxItems: 40
          description: Slots that aren't named stay as they are.
          items: {$ref: '#/components/schemas/PlanEntry'}
      required: [entries, revision, seat, signature]
      additionalProperties: false
    AcceptedAction:
      type: object
      properties:
        seat: {type: integer, description: The seat that signed.}
        revision: {type: integer, description: The revision that was stored.}
      required: [revision, seat]
      examples: [{seat: 0, revision: 2}]
    AheadAnswer:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: The seat that signed.}
        signature: {type: string, maxLength: 128, description: HMAC-SHA256 in hex. See *Signing*.}
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in any plan, action or webhook.
        question: {type: string, pattern: '^[a-z0-9-]{1,64}$', description: 'The `id` of a question asked ahead, or of an order.'}
        choice: {type: string, pattern: '^[a-z0-9-]{1,64}$', description: 'A choice''s `id`, or `later`.'}
      required: [choice, question, revision, seat, signature]
      additionalProperties: false
    SeatAction:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: The seat that signed.}
        signature: {type: string, maxLength: 128, description: HMAC-SHA256 in hex. See *Signing*.}
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in any plan, action or webhook.
        action:
          type: string
          enum: [join, decline, leave, name-band, say, vacation, take-back, resign, ask-ahead, mute, unmute, report]
        value:
          type: string
          maxLength: 280
          description: 'What it takes: for `join`, any randomness; for `name-band`, the name; for `say`, the text; for `vacation`, the number of days for this seat alone, with 0 to come back early; for `ask-ahead`, `on` or `off`; for `mute`, a seat; for `unmute`, a seat; for `report`,
            a `line` from the match''s `/talk`.'
      required: [action, revision, seat, signature]
      additionalProperties: false
    NewSeatRequest:
      type: object
      properties:
        name: {type: string, description: Shown to everyone. Only an open seat has none., maxLength: 60}
        email: {type: [string, 'null'], description: Never shown to other players.}
        bot: {type: [string, 'null'], description: One of the game's `bots`.}
        band: {type: [string, 'null'], description: The band's name., maxLength: 60}
        time_zone: {type: [string, 'null'], description: 'An IANA name, for deadlines in mail.'}
        joins:
          type: boolean
          description: 'A client seat only: the match waits for its `join` action, which can add randomness to the deal after the commitment is published.'
        open: {type: boolean, description: Left for whoever comes with the match's `join_url`.}
      additionalProperties: false
    MatchRequest:
      type: object
      properties:
        game: {type: string, description: A game's `id`.}
        title: {type: [string, 'null'], description: 'Without one, a name is made up.', maxLength: 60}
        seats:
          type: array
          maxItems: 20
          description: Numbered from 0 as listed. Who plays first is drawn by lot.
          items: {$ref: '#/components/schemas/NewSeatRequest'}
        options: {description: Options left out take their defaults., $ref: '#/components/schemas/OptionsRequest'}
        content: {type: [string, 'null'], description: 'A card set or map as TOML, in place of the built-in one.'}
        turn_seconds: {type: integer, description: 'The time for each turn: at least 300, or 1 for the operator.', minimum: 1, maximum: 2592000}
        time_zone: {type: string, description: An IANA name. It decides when the weekend is.}
        skip_weekends: {type: boolean, description: Leave Saturdays and Sundays off the clock.}
        invite: {type: boolean, description: 'The operator may send false, to vouch for every address.'}
        private: {type: boolean, description: Only players and the organiser may watch.}
        listed: {type: boolean, description: 'Show its open seats in the lobby, if the server has one.'}
        organiser: {type: [string, 'null'], description: 'An address told of the start, trouble and the end.'}
      required: [game, seats]
      additionalProperties: false
    NewSeat:
      type: object
      properties:
        seat: {type: integer, description: Its number.}
        name: {type: string, description: Its player's name.}
        token: {type: string, description: 'A client seat''s bearer token, which only reads.'}
        signing_key: {type: string, description: A client seat's key for moves. Shown this once.}
      required: [name, seat]
      examples:
      - seat: 1
        name: Dev
        token: s1-hhz4hzutcfbvdxf62qd6-1-2-1-hdqd2wdsdwsgsg6kuwpcueawlt
        signing_key: c83f670e70f18ddef5faf584d67e0dd8f748d775e3ed2af808cf78f519cdfe12
    NewMatch:
      type: object
      properties:
        id: {type: string, description: Random. Knowing it is enough to watch a match that is not private.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        seats: {type: array, description: In the order given., items: {$ref: '#/components/schemas/NewSeat'}}
        organiser_token: {type: string, description: The bearer for the organiser's controls. It shows no hand or bid.}
        join_url: {type: string, description: 'If a seat is open: whoever has this link may take it.'}
        commitment: {type: string, description: 'SHA-256 of the server''s secret for this match, in hex.'}
      required: [commitment, id, organiser_token, seats, title]
      examples:
      - id: rqxaogecftshzkghiedw
        title: Roaring Sparrow
        seats:
        - seat: 0
          name: My client
          token: s1-rqxaogecftshzkghiedw-0-1-1-2yk7lvbort5av2quzwkuadonum
          signing_key: 2c54a0c4479e6501c868014369777757c02be5304c0c8353c6ae0a66f7a788f9
        organiser_token: o1-rqxaogecftshzkghiedw-cfe00dde46ef-vdsqub7dmm6yv5ahfcs6hzkd5o
        commitment: e27522092ea55a439183e1561cb29d0d2f0c63f091262ffd2d48921b0da3146f
    Event:
      type: object
      properties:
        number: {type: integer, description: 'Counts this reader''s events alone, from 1.'}
        turn: {type: integer, description: The turn in which it happened; 0 is before the first.}
        at: {type: string, format: date-time}
        kind: {type: string, description: The same as `details.kind`. Expect new kinds.}
        text: {type: string, description: The event in words.}
        private: {type: boolean, description: Whether spectators can't see it.}
        details: {$ref: '#/components/schemas/EventDetails'}
      required: [at, details, kind, number, private, text, turn]
    Events:
      type: object
      properties:
        events: {type: array, description: 'Up to 200, oldest first.', items: {$ref: '#/components/schemas/Event'}}
        more: {type: boolean, description: 'Whether to ask again at once, after the last of these.'}
      required: [events, more]
      examples:
      - events:
        - number: 1
          turn: 0
          at: '2030-01-07T12:00:00Z'
          kind: running-order
          text: 'The order of play was drawn: My client and Roadie.'
          private: false
          details: {kind: running-order, seats: [0, 1]}
        more: false
    Row:
      type: object
      properties:
        name: {type: string, description: A thing on the table.}
        value: {type: string, description: A short figure to set beside it. May be empty.}
        note: {type: string, description: A line about it. May be empty.}
      required: [name, note, value]
    Panel:
      type: object
      properties:
        title: {type: string, description: Its heading.}
        rows: {type: array, description: What it lists., items: {$ref: '#/components/schemas/Row'}}
        note: {type: string, description: A line below the list. May be empty.}
      required: [note, rows, title]
    Panels:
      type: object
      properties:
        stage: {type: [string, 'null'], description: Where the match stands. Null before the start.}
        panels: {type: array, description: 'The reader''s own things first, then the table.', items: {$ref: '#/components/schemas/Panel'}}
      required: [panels, stage]
      examples:
      - stage: Round 1 of 2
        panels:
        - title: Your band
          rows: [{name: In Berlin, value: Rock, note: 'In reach: Delhi, Nairobi and Reykjavik.'}]
          note: Win a city to draw a Power Up.
    Me:
      type: object
      properties:
        address: {type: string, description: Your mail address.}
        name: {type: [string, 'null'], description: 'The name that you play under, if you have set one.'}
        signing_key: {type: string, description: 'Signs for any seat of yours, for as long as this API key lives. See *Signing*.'}
        away_until: {type: [string, 'null'], format: date-time, description: The end of your vacation.}
      required: [address, away_until, name, signing_key]
      examples:
      - address: ada@example.org
        name: null
        signing_key: cea9363fdcd189e7db05e2277b4cbb5c28c02e279741d824055100035ddb524d
        away_until: null
    MailSettings:
      type: object
      properties:
        unsubscribed: {type: boolean, description: 'No mail is sent, though your deadlines still run.'}
        refuses_invitations: {type: boolean, description: Invitations are neither mailed nor listed.}
        summaries: {type: boolean, description: Mail also tells of turns that asked you nothing.}
        plain_receipts: {type: boolean, description: A reply gets a receipt even if that says only “Move received”.}
        preselect: {type: boolean, description: A link in a mail may open with its choice ticked.}
        time_zone: {type: [string, 'null'], description: 'An IANA name. The hours below are in this zone, and need it.'}
        digest_hour: {type: [integer, 'null'], description: 'The hour of one daily mail, or null for mail at once.'}
        quiet_from: {type: [integer, 'null'], description: 'The hour from which no mail is sent, or null for none.'}
        quiet_until: {type: [integer, 'null'], description: The hour at which mail goes again.}
      required: [digest_hour, plain_receipts, preselect, quiet_from, quiet_until, refuses_invitations, summaries, time_zone, unsubscribed]
      examples:
      - unsubscribed: false
        refuses_invitations: false
        summaries: true
        plain_receipts: true
        preselect: true
        time_zone: Europe/Berlin
        digest_hour: null
        quiet_from: 22
        quiet_until: 7
    MailSettingsChange:
      type: object
      properties:
        unsubscribed: {type: boolean}
        refuses_invitations: {type: boolean}
        summaries: {type: boolean}
        plain_receipts: {type: boolean}
        preselect: {type: boolean}
        time_zone: {type: [string, 'null']}
        digest_hour: {type: [integer, 'null'], minimum: 0, maximum: 23}
        quiet_from: {type: [integer, 'null'], minimum: 0, maximum: 23}
        quiet_until: {type: [integer, 'null'], minimum: 0, maximum: 23}
      additionalProperties: false
    Extension:
      type: object
      properties: {seconds: {type: integer, description: How much later the deadline falls., minimum: 1, maximum: 2592000}}
      required: [seconds]
      additionalProperties: false
    Substitute:
      type: object
      properties:
        name: {type: string, description: Shown to everyone., maxLength: 60}
        email: {type: [string, 'null'], description: Never shown to other players.}
        bot: {type: [string, 'null'], description: One of the game's `bots`.}
        band: {type: [string, 'null'], description: The band's name., maxLength: 60}
        time_zone: {type: [string, 'null'], description: 'An IANA name, for deadlines in mail.'}
        joins:
          type: boolean
          description: 'A client seat only: the match waits for its `join` action, which can add randomness to the deal after the commitment is published.'
        invite: {type: boolean, description: 'The operator may send false, to vouch for the address.'}
      required: [name]
      additionalProperties: false
    TalkLine:
      type: object
      properties:
        line: {type: integer, description: 'Counts the match''s lines from 1, alike for every reader. It is not an event''s `number`.'}
        at: {type: string, format: date-time}
        kind: {type: string, description: '`said`, or `band-named` for the naming of a band.'}
        seat: {type: integer, description: Where it was said.}
        name: {type: string, description: Who had the seat then.}
        text: {type: string, description: 'Empty if it was hidden, or you muted it.'}
      required: [at, kind, line, name, seat, text]
    Talk:
      type: object
      properties:
        lines: {type: array, description: 'Up to 200, oldest first.', items: {$ref: '#/components/schemas/TalkLine'}}
        more: {type: boolean, description: 'Whether to ask again at once, after the last of these.'}
        muted: {type: array, description: The seats that you have muted., items: {type: integer}}
      required: [lines, more, muted]
      examples:
      - lines: [{line: 1, at: '2030-01-07T12:00:00Z', kind: said, seat: 1, name: Heckler, text: Boo!}]
        more: false
        muted: []
    Hide:
      type: object
      properties:
        lines:
          type: array
          minItems: 1
          maxItems: 200
          description: The lines to hide.
          items:
            type: integer
            minimum: 1
            maximum: 9007199254740991
            description: Counts the match's lines from 1, alike for every reader. It is not an event's `number`.
      required: [lines]
      additionalProperties: false
    NameResetRequest:
      type: object
      properties:
        what: {type: string, enum: [name, band, title]}
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: Whose name or band. Leave it out for the title.}
      required: [what]
      additionalProperties: false
    SeasonNameReset:
      type: object
      properties:
        what: {type: string, enum: [name, band, title]}
        member: {type: integer, minimum: 0, maximum: 9007199254740991, description: Whose name or band. Leave it out for the title.}
      required: [what]
      additionalProperties: false
    Report:
      type: object
      properties:
        match: {type: string, description: The match's id.}
        line: {type: integer, description: 'Counts the match''s lines from 1, alike for every reader. It is not an event''s `number`.'}
        name: {type: string, description: Who said it.}
        address: {type: [string, 'null'], description: Theirs. Null for a program.}
        hidden: {type: boolean, description: Whether the organiser has hidden it since.}
        reported_by: {type: integer, description: A seat.}
        reported_at: {type: string, format: date-time}
        text: {type: string, description: The line as it was reported.}
      required: [address, hidden, line, match, name, reported_at, reported_by, text]
    Reports:
      type: object
      properties: {reports: {type: array, description: 'Oldest first, from up to 100 matches.', items: {$ref: '#/components/schemas/Report'}}}
      required: [reports]
      examples:
      - reports:
        - match: jegsi7h7zu35aq4wkzn3
          line: 1
          name: Heckler
          address: null
          hidden: false
          reported_by: 0
          reported_at: '2030-01-07T12:00:00Z'
          text: Boo!
    Dismissal:
      type: object
      properties:
        lines:
          type: array
          minItems: 1
          maxItems: 200
          description: Without it, all of the match's reports are closed.
          items:
            type: integer
            minimum: 1
            maximum: 9007199254740991
            description: Counts the match's lines from 1, alike for every reader. It is not an event's `number`.
      additionalProperties: false
    SeasonRequest:
      type: object
      properties:
        game: {type: string, description: A game's `id`.}
        title: {type: [string, 'null'], description: 'Without one, a name is made up.', maxLength: 60}
        players:
          type: array
          maxItems: 200
          description: The members, given as a match's seats are. An open one sets `open`.
          items: {$ref: '#/components/schemas/NewSeatRequest'}
        options: {description: Options left out take their defaults., $ref: '#/components/schemas/OptionsRequest'}
        content: {type: [string, 'null'], description: 'A card set or map as TOML, in place of the built-in one.'}
        rounds: {type: integer, minimum: 1, maximum: 9007199254740991, description: '1 to 20, without the final. The default is 3.'}
        table_size:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: The size wanted. Tables are smaller where the numbers need it.
        final: {type: boolean, description: 'After the rounds, the leaders play one table for the top places.'}
        round_days:
          type: [integer, 'null']
          minimum: 1
          maximum: 9007199254740991
          description: Stop a round's unfinished tables after 1 to 365 days.
        turn_seconds: {type: integer, description: 'The time for each turn: at least 300, or 1 for the operator.', minimum: 1, maximum: 2592000}
        time_zone: {type: string, description: An IANA name. It decides when the weekend is.}
        skip_weekends: {type: boolean, description: Leave Saturdays and Sundays off the turns' clocks.}
        invite: {type: boolean, description: 'The operator may send false, to vouch for every address.'}
        private: {type: boolean, description: Only members and the organiser may see it. Matches are private.}
        open: {type: boolean, description: Anyone with `join_url` may join. The organiser must then start it.}
        organiser: {type: [string, 'null'], description: The address that runs it.}
      required: [game]
      additionalProperties: false
    Table:
      type: object
      properties:
        match: {type: string, description: Its match's id. The match may have been removed since.}
        members: {type: array, description: In seat order. Null is a bot that makes up the number., items: {type: [integer, 'null']}}
        ranks: {type: [array, 'null'], description: 'The result, in seat order.', items: {type: integer}}
        stopped: {type: boolean, description: 'Whether the match ended early, and was ranked by its scores then.'}
        void: {type: boolean, description: Whether the organiser voided the match. It then has no `ranks`.}
      required: [match, members, ranks, stopped, void]
    Round:
      type: object
      properties:
        number: {type: integer, description: From 1.}
        final: {type: boolean, description: Whether it is the final.}
        matches: {type: array, description: The ids of its matches., items: {type: string}}
        tables: {type: array, description: In the same order., items: {$ref: '#/components/schemas/Table'}}
        drawn: {type: array, description: The members among whom a final's last seats were drawn by lot., items: {type: integer}}
        deadline: {type: [string, 'null'], format: date-time, description: Set by `round_days`.}
      required: [deadline, drawn, final, matches, number, tables]
    Standing:
      type: object
      properties:
        member: {type: integer, description: 'Its number, from 0.'}
        name: {type: string, description: A number is added to a name that is taken.}
        kind: {type: string, description: As for a seat., enum: [mail, client, bot]}
        status: {type: string, description: Only those `playing` are seated., enum: [invited, declined, playing, withdrawn, removed]}
        rank: {type: integer, description: 'By place in the final, then points, wins and opponents'' points.'}
        champion: {type: boolean, description: 'Whether they have won the season. A finished one may have none, or several.'}
        barred: {type: boolean, description: 'Whether they were taken out before the end, and so rank after all others.'}
        points: {type: number, description: 'From 10 for first to 2 for last in each round, and 0 for a forfeit.'}
        wins: {type: integer, description: 'Matches won, with shared wins and the final.'}
        played: {type: integer, description: Tables that have a result.}
        opponents_points: {type: number, description: The mean points of the members met.}
        final_rank: {type: [integer, 'null'], description: The place in the final.}
        rating: {type: [integer, 'null'], description: A person's present rating in this game.}
        round_points: {type: array, description: In each round so far., items: {type: [number, 'null']}}
      required:
      - barred
      - champion
      - final_rank
      - kind
      - member
      - name
      - opponents_points
      - played
      - points
      - rank
      - rating
      - round_points
      - status
      - wins
    NewMember:
      type: object
      properties:
        member: {type: integer, description: 'Its number, from 0.'}
        name: {type: string, description: A number is added to a name that is taken.}
        kind: {type: string, description: As for a seat., enum: [mail, client, bot]}
        status: {type: string, description: Only those `playing` are seated., enum: [invited, declined, playing, withdrawn, removed]}
        token: {type: string, description: 'A program''s member token. It fetches keys, so guard it.'}
      required: [kind, member, name, status]
      examples: [{member: 2, name: Wah, kind: bot, status: playing}]
    NewSeason:
      type: object
      properties:
        id: {type: string, description: Random. Knowing it is enough to see a season that is not private.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        game: {type: string, description: The game's id.}
        status: {type: string, description: Where the season stands., enum: [inviting, active, finished, abandoned]}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
        options: {$ref: '#/components/schemas/Options'}
        custom_content: {type: boolean, description: Whether it is played with its organiser's own card set or map.}
        round_count: {type: integer, description: 'How many rounds it has, without the final.'}
        table_size: {type: integer, description: The size wanted.}
        final: {type: boolean, description: Whether it ends with a final.}
        turn_seconds: {type: integer, description: The time for each turn.}
        private: {type: boolean, description: Whether only members and the organiser may see it.}
        rounds: {type: array, description: Those that have begun., items: {$ref: '#/components/schemas/Round'}}
        standings: {type: array, description: Best first., items: {$ref: '#/components/schemas/Standing'}}
        members: {type: array, description: In the order given., items: {$ref: '#/components/schemas/NewMember'}}
        join_url: {type: string, description: 'For the organiser, if the season is open.'}
        organiser_token: {type: string, description: The bearer for the season's controls.}
      required:
      - created_at
      - custom_content
      - ended_at
      - final
      - game
      - id
      - members
      - options
      - organiser_token
      - private
      - round_count
      - rounds
      - standings
      - status
      - table_size
      - title
      - turn_seconds
      examples:
      - id: 34iruoz56jc23kiiai4h
        title: Thursday club
        game: rock-star-legend
        status: inviting
        created_at: '2030-01-07T12:00:00Z'
        ended_at: null
        options: {ending: tour, rounds: 2, pace: classic}
        custom_content: false
        round_count: 3
        table_size: 4
        final: false
        turn_seconds: 172800
        private: false
        rounds: []
        standings:
        - member: 0
          name: My client
          kind: client
          status: playing
          rank: 1
          champion: false
          barred: false
          points: 0.0
          wins: 0
          played: 0
          opponents_points: 0.0
          final_rank: null
          rating: null
          round_points: []
        members:
        - member: 0
          name: My client
          kind: client
          status: playing
          token: cm1-34iruoz56jc23kiiai4h-i7fhhdvurqkoyu3hnwsj-x3m2i52tijrtepqxpecigck72c
        join_url: https://example.org/seasons/join/cj1-34iruoz56jc23kiiai4h-tv54zbjx2vicxx33vfycjfzfk5
        organiser_token: co1-34iruoz56jc23kiiai4h-cfe00dde46ef-3vze7j6adpyoarns5rmoysrwou
    Member:
      type: object
      properties:
        member: {type: integer, description: 'Its number, from 0.'}
        name: {type: string, description: A number is added to a name that is taken.}
        kind: {type: string, description: As for a seat., enum: [mail, client, bot]}
        status: {type: string, description: Only those `playing` are seated., enum: [invited, declined, playing, withdrawn, removed]}
      required: [kind, member, name, status]
    Season:
      type: object
      properties:
        id: {type: string, description: Random. Knowing it is enough to see a season that is not private.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        game: {type: string, description: The game's id.}
        status: {type: string, description: Where the season stands., enum: [inviting, active, finished, abandoned]}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
        options: {$ref: '#/components/schemas/Options'}
        custom_content: {type: boolean, description: Whether it is played with its organiser's own card set or map.}
        round_count: {type: integer, description: 'How many rounds it has, without the final.'}
        table_size: {type: integer, description: The size wanted.}
        final: {type: boolean, description: Whether it ends with a final.}
        turn_seconds: {type: integer, description: The time for each turn.}
        private: {type: boolean, description: Whether only members and the organiser may see it.}
        rounds: {type: array, description: Those that have begun., items: {$ref: '#/components/schemas/Round'}}
        standings: {type: array, description: Best first., items: {$ref: '#/components/schemas/Standing'}}
        members: {type: array, description: For the organiser only., items: {$ref: '#/components/schemas/Member'}}
        join_url: {type: string, description: 'For the organiser, if the season is open.'}
      required:
      - created_at
      - custom_content
      - ended_at
      - final
      - game
      - id
      - options
      - private
      - round_count
      - rounds
      - standings
      - status
      - table_size
      - title
      - turn_seconds
      examples:
      - id: 34iruoz56jc23kiiai4h
        title: Thursday club
        game: rock-star-legend
        status: inviting
        created_at: '2030-01-07T12:00:00Z'
        ended_at: null
        options: {ending: tour, rounds: 2, pace: classic}
        custom_content: false
        round_count: 3
        table_size: 4
        final: false
        turn_seconds: 172800
        private: false
        rounds: []
        standings:
        - member: 0
          name: My client
          kind: client
          status: playing
          rank: 1
          champion: false
          barred: false
          points: 0.0
          wins: 0
          played: 0
          opponents_points: 0.0
          final_rank: null
          rating: null
          round_points: []
    SeasonSeat:
      type: object
      properties:
        round: {type: integer, description: From 1.}
        match_id: {type: string, description: The match to play.}
        seat: {type: integer, description: Your seat in it.}
        token: {type: string, description: 'The seat''s bearer token, which only reads.'}
        signing_key: {type: string, description: The seat's key for moves.}
      required: [match_id, round, seat, signing_key, token]
    SeasonSeats:
      type: object
      properties: {seats: {type: array, description: Oldest first., items: {$ref: '#/components/schemas/SeasonSeat'}}}
      required: [seats]
      examples:
      - seats:
        - round: 1
          match_id: le2a63hwyh4ycdjypxko
          seat: 0
          token: s1-le2a63hwyh4ycdjypxko-0-1-1-zumpxqoigmicrpgapuietgdhzk
          signing_key: dde3678480651607c55b753e14c40149b367b7d7f69f81d44a9035f1d61d9d4f
    SeasonJoin:
      type: object
      properties:
        name: {type: string, description: Needed if you aren't on the list., maxLength: 60}
        join_url: {type: string, description: 'The link that the organiser shared, if not invited.'}
      additionalProperties: false
    RoundEnd:
      type: object
      properties:
        round:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: The round's number, from 1, so that a repeat can't end the next.
      required: [round]
      additionalProperties: false
    SeasonSummary:
      type: object
      properties:
        id: {type: string, description: Random. Knowing it is enough to see a season that is not private.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        game: {type: string, description: The game's id.}
        status: {type: string, description: Where the season stands., enum: [inviting, active, finished, abandoned]}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
      required: [created_at, ended_at, game, id, status, title]
    SeasonList:
      type: object
      properties: {seasons: {type: array, description: The newest 50., items: {$ref: '#/components/schemas/SeasonSummary'}}}
      required: [seasons]
      examples:
      - seasons:
        - id: 34iruoz56jc23kiiai4h
          title: Thursday club
          game: rock-star-legend
          status: active
          created_at: '2030-01-07T12:00:00Z'
          ended_at: null
    Rating:
      type: object
      properties:
        game: {type: string, description: The game's id.}
        rating: {type: integer, description: Everyone starts at 1000.}
        matches: {type: integer, description: How many rated matches it rests on.}
        provisional: {type: boolean, description: Whether those are fewer than 5.}
      required: [game, matches, provisional, rating]
    Ratings:
      type: object
      properties:
        ratings: {type: array, description: One for each game in which you have a rated match., items: {$ref: '#/components/schemas/Rating'}}
      required: [ratings]
      examples: [{ratings: []}]
    Webhook:
      type: object
      properties:
        url: {type: string, description: Where the calls go.}
        secret: {type: string, description: For a Standard Webhooks library. It changes each time the URL is set.}
        active: {type: boolean, description: False once it has been switched off. Set it again to start afresh.}
        failures: {type: integer, description: How many calls in a row have failed.}
        last_fault: {type: [string, 'null'], description: 'Why the last call failed, if it did.'}
        retry_at: {type: [string, 'null'], format: date-time, description: When it is tried again.}
      required: [active, failures, last_fault, retry_at, secret, url]
    MyWebhookState:
      type: object
      properties: {webhook: {anyOf: [{$ref: '#/components/schemas/Webhook'}, {type: 'null'}]}}
      required: [webhook]
      examples:
      - webhook:
          url: https://example.org/hook
          secret: whsec_Js3bGRXpRWiz3+uaUTvf7VSzgC5r4NYHiP3FZ71SXCU=
          active: true
          failures: 0
          last_fault: null
          retry_at: null
    MyWebhookChange:
      type: object
      properties: {url: {type: string, maxLength: 1000, description: 'An `https` URL on the public internet, or empty to remove the webhook.'}}
      required: [url]
      additionalProperties: false
    WebhookState:
      type: object
      properties:
        revision: {type: integer, description: 'Of the seat''s last signed plan, action or webhook.'}
        webhook: {anyOf: [{$ref: '#/components/schemas/Webhook'}, {type: 'null'}]}
      required: [revision, webhook]
      examples:
      - revision: 1
        webhook:
          url: https://example.org/hook
          secret: whsec_v512bumE8pDQhPlqf+ovpzEXdRxgccF/HddDcJY8pno=
          active: true
          failures: 0
          last_fault: null
          retry_at: null
    WebhookChange:
      type: object
      properties:
        seat: {type: integer, minimum: 0, maximum: 9007199254740991, description: The seat that signed.}
        signature: {type: string, maxLength: 128, description: HMAC-SHA256 in hex. See *Signing*.}
        revision:
          type: integer
          minimum: 1
          maximum: 9007199254740991
          description: Higher than the seat's last, in any plan, action or webhook.
        url: {type: string, maxLength: 1000, description: 'An `https` URL on the public internet, or empty to remove the webhook.'}
      required: [revision, seat, signature, url]
      additionalProperties: false
    Chat:
      type: object
      properties:
        service: {type: string, description: Where the posts go. The address is never shown., enum: [Discord, Slack]}
        active: {type: boolean, description: False once it has been switched off. Set it again to start afresh.}
        last_fault: {type: [string, 'null'], description: 'Why the last post failed, if it did.'}
      required: [active, last_fault, service]
    ChatState:
      type: object
      properties: {chat: {anyOf: [{$ref: '#/components/schemas/Chat'}, {type: 'null'}]}}
      required: [chat]
      examples: [{chat: {service: Discord, active: true, last_fault: null}}]
    ChatChange:
      type: object
      properties: {url: {type: string, description: 'A Discord or Slack incoming webhook, or empty to remove the chat.'}}
      required: [url]
      additionalProperties: false
    PublicKeys:
      type: object
      properties: {public_keys: {type: array, description: 'Ed25519, in hex: the one in use first, then earlier ones.', items: {type: string}}}
      required: [public_keys]
      examples: [{public_keys: [83f5eb0ab450e86141be2c331166594ba9ca94c451c81b57ab6ab58de16ecba7]}]
    Receipts:
      type: object
      properties:
        receipts: {type: array, description: 'Up to 200 moves, oldest first.', items: {$ref: '#/components/schemas/AcceptedMove'}}
        more: {type: boolean, description: 'Whether to ask again at once, after the last of these.'}
      required: [more, receipts]
      examples:
      - receipts:
        - seat: 0
          turn: 1
          choice: rock
          sequence: 1
          receipt: receipt-v1.rqxaogecftshzkghiedw.0.1.1.0871245159cfe510b2fd338013aa1b42d247f29e8405d84b75fdd6468e256151.83f5eb0ab450e86141be2c331166594ba9ca94c451c81b57ab6ab58de16ecba7.5170a19f2d85fc8e752ae2c5056e60d45b3e3a1e325e57c9bbd4f19d32cae058bbcab7b948694cdcc6726975855064976ddc95c730c1bd486fed95fd6f2e0107
          salt: c399d16748b3eac428a1a2c18ea50df8
        more: false
    Health:
      type: object
      properties:
        status: {type: string, description: Always `ok`.}
        version: {type: string, description: The release of Backline that answered.}
      required: [status, version]
      examples: [{status: ok, version: 1.2.3}]
    GameOption:
      type: object
      properties:
        name: {type: string, description: Its key in a match's `options`.}
        description: {type: string, description: What it changes.}
        default: {type: [string, integer]}
        choices: {type: array, description: For an option that is a word., items: {type: string}}
        minimum: {type: integer, description: For an option that is a number.}
        maximum: {type: integer}
      required: [default, description, name]
    Game:
      type: object
      properties:
        id: {type: string, description: Its name in requests.}
        title: {type: string, description: Its name for people.}
        description: {type: string, description: The game in a sentence.}
        min_seats: {type: integer, description: The fewest seats.}
        max_seats: {type: integer, description: The most seats.}
        options: {type: array, description: What can be set when a match is created., items: {$ref: '#/components/schemas/GameOption'}}
        bots: {type: array, description: The bots that can take a seat., items: {type: string}}
        rules_version: {type: integer, description: Rises when a rule is corrected.}
      required: [bots, description, id, max_seats, min_seats, options, rules_version, title]
    Games:
      type: object
      properties: {games: {type: array, description: Every game that this server hosts., items: {$ref: '#/components/schemas/Game'}}}
      required: [games]
      examples:
      - games:
        - id: rockband-manager
          title: Rockband Manager
          description: Bid for five Rockstars, then duel over concerts, albums and dirty tricks.
          min_seats: 3
          max_seats: 6
          options:
          - name: pace
            description: 'Classic is the printed game. Express is a variant in which everyone picks a card at once: less waiting, more duels.'
            default: classic
            choices: [classic, express]
          bots: [random, sensible, tough]
          rules_version: 1
    GameDetails:
      type: object
      properties:
        id: {type: string, description: Its name in requests.}
        title: {type: string, description: Its name for people.}
        description: {type: string, description: The game in a sentence.}
        min_seats: {type: integer, description: The fewest seats.}
        max_seats: {type: integer, description: The most seats.}
        options: {type: array, description: What can be set when a match is created., items: {$ref: '#/components/schemas/GameOption'}}
        bots: {type: array, description: The bots that can take a seat., items: {type: string}}
        rules_version: {type: integer, description: Rises when a rule is corrected.}
        rules: {type: string, description: 'The rules for players, as Markdown.'}
        content: {type: string, description: 'The built-in card set or map, as TOML: a start for your own.'}
      required: [bots, content, description, id, max_seats, min_seats, options, rules, rules_version, title]
      examples:
      - id: rockband-manager
        title: Rockband Manager
        description: Bid for five Rockstars, then duel over concerts, albums and dirty tricks.
        min_seats: 3
        max_seats: 6
        options:
        - name: pace
          description: 'Classic is the printed game. Express is a variant in which everyone picks a card at once: less waiting, more duels.'
          default: classic
          choices: [classic, express]
        bots: [random, sensible, tough]
        rules_version: 1
        rules: '## The idea …'
        content: '# A card set for Rockband Manager. These names and values are Backline''s own, since the rulebook …'
    Inbound:
      type: object
      properties: {stored: {type: boolean, description: 'False if the mail answers none of ours, and so was dropped.'}}
      required: [stored]
      examples: [{stored: false}]
    SetAside:
      type: object
      properties:
        match: {type: string, description: The match's id.}
        at: {type: string, format: date-time}
        cause: {type: string, description: The fault that stopped it.}
      required: [at, cause, match]
    FailingSeat:
      type: object
      properties:
        match: {type: string, description: The match's id.}
        seat: {type: integer, description: 'Its number, from 0.'}
        name: {type: string, description: As the table sees it.}
        email: {type: string, description: The address that gets no mail.}
        cause: {type: string, description: 'Why, in the relay''s words where it gave any.'}
      required: [cause, email, match, name, seat]
    ServerStatus:
      type: object
      properties:
        troubles: {type: array, description: What the server needs you for. Empty if nothing., items: {type: string}}
        set_aside: {type: array, description: 'The matches that a fault has stopped, oldest first.', items: {$ref: '#/components/schemas/SetAside'}}
        failing_seats: {type: array, description: The players whom no mail reaches., items: {$ref: '#/components/schemas/FailingSeat'}}
        open_reports: {type: integer, description: 'How many lines of table talk are reported, and not yet dealt with.'}
      required: [failing_seats, open_reports, set_aside, troubles]
      examples: [{troubles: [No worker is running.], set_aside: [], failing_seats: [], open_reports: 0}]
    ListedSeat:
      type: object
      properties:
        seat: {type: integer, description: 'Its number, from 0.'}
        name: {type: string, description: As the table sees it.}
        kind: {type: string, description: Who plays it., enum: [mail, client, bot]}
        standing: {type: string, description: Where its player stands., enum: [open, invited, declined, playing, minded, resigned]}
        email: {type: [string, 'null'], description: A mail player's address.}
      required: [email, kind, name, seat, standing]
    ListedMatch:
      type: object
      properties:
        id: {type: string, description: The match's id.}
        title: {type: string, description: 'As it was given, or else a made-up name.'}
        game: {type: string, description: The game's id.}
        season: {type: [string, 'null'], description: The id of the season that it is part of.}
        status: {type: string, description: Where the match stands., enum: [inviting, active, paused, finished, abandoned]}
        status_reason: {type: [string, 'null'], description: 'Why it is held up, or has ended without a result.'}
        organiser: {type: [string, 'null'], description: The organiser's address.}
        seats: {type: array, description: Everyone at the table., items: {$ref: '#/components/schemas/ListedSeat'}}
        turn: {type: integer, description: 'Counts from 1, and is 0 before the start.'}
        waiting_for: {type: array, description: 'The seats that have yet to answer, or to be taken.', items: {type: integer}}
        waiting_since: {type: [string, 'null'], format: date-time}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
      required:
      - created_at
      - ended_at
      - game
      - id
      - organiser
      - season
      - seats
      - status
      - status_reason
      - title
      - turn
      - waiting_for
      - waiting_since
    ListedMatches:
      type: object
      properties:
        matches: {type: array, description: Newest first., items: {$ref: '#/components/schemas/ListedMatch'}}
        next_cursor: {type: [string, 'null'], description: Send it as `cursor` for the next page. Null on the last.}
      required: [matches, next_cursor]
      examples:
      - matches:
        - id: 6xka63haphi3tbzxn4d3
          title: Vintage Shanty
          game: rockband-manager
          season: null
          status: inviting
          status_reason: null
          organiser: ben@example.org
          seats: [{seat: 0, name: Ada, kind: mail, standing: invited, email: ada@example.org}]
          turn: 0
          waiting_for: [0]
          waiting_since: '2030-01-07T12:00:00Z'
          created_at: '2030-01-07T12:00:00Z'
          ended_at: null
        next_cursor: null
    Profile:
      type: object
      properties:
        email: {type: string, description: 'The address, as it is stored.'}
        name: {type: [string, 'null'], description: The name offered for new seats.}
        banned: {type: boolean, description: Whether its mailbox is banned.}
        mail_off: {type: [string, 'null'], description: 'Why their mail is turned off, if it is.'}
        refuses_invitations: {type: boolean, description: Whether they have opted out of invitations.}
        time_zone: {type: [string, 'null'], description: An IANA name.}
        digest_hour: {type: [integer, 'null'], description: The local hour of their daily digest.}
        quiet_hours: {type: [array, 'null'], items: {type: integer}}
        api_keys: {type: integer, description: How many they have.}
        running_matches: {type: integer, description: How many of their matches are not over.}
        ended_matches: {type: integer, description: 'How many are over, and still stored.'}
        seasons: {type: array, description: 'The ids of their seasons, newest first.', items: {type: string}}
      required:
      - api_keys
      - banned
      - digest_hour
      - email
      - ended_matches
      - mail_off
      - name
      - quiet_hours
      - refuses_invitations
      - running_matches
      - seasons
      - time_zone
      examples:
      - email: ben@example.org
        name: null
        banned: false
        mail_off: null
        refuses_invitations: false
        time_zone: null
        digest_hour: null
        quiet_hours: null
        api_keys: 1
        running_matches: 1
        ended_matches: 3
        seasons: [htmrbnfcjivntozqwl5t, 34iruoz56jc23kiiai4h]
    NewAddressRequest:
      type: object
      properties:
        email: {type: string, description: The person's address.}
        new_email: {type: string, description: The address to move to.}
      required: [email, new_email]
      additionalProperties: false
    PlayerRequest:
      type: object
      properties: {email: {type: string, description: The person's address.}}
      required: [email]
      additionalProperties: false
    MailLine:
      type: object
      properties:
        at: {type: string, format: date-time}
        address: {type: [string, 'null'], description: The person's address.}
        match: {type: [string, 'null'], description: The match's id.}
        seat: {type: [integer, 'null'], description: The seat's number.}
        direction: {type: string, description: Whether it came in or went out., enum: [in, out]}
        kind:
          type: string
          description: What sort of mail it was.
          enum: [invitation, turn, reminder, receipt, update, digest, requested, note, reply, bounce, complaint, other]
        result:
          type: string
          description: What became of it.
          enum: [sent, deferred, refused, held, not-sent, bounced, moved, no-move, read]
        detail: {type: string, description: 'The relay''s words, or why it was not sent or made no move.'}
      required: [address, at, detail, direction, kind, match, result, seat]
    MailLog:
      type: object
      properties: {lines: {type: array, description: Newest first., items: {$ref: '#/components/schemas/MailLine'}}}
      required: [lines]
      examples:
      - lines:
        - at: '2030-01-07T12:00:00Z'
          address: ben@example.org
          match: 6xka63haphi3tbzxn4d3
          seat: 0
          direction: out
          kind: invitation
          result: sent
          detail: '250 2.0.0 Ok: queued as 4F2A1'
    ActionLine:
      type: object
      properties:
        at: {type: string, format: date-time}
        address: {type: [string, 'null'], description: The person's address.}
        match: {type: [string, 'null'], description: The match's id.}
        seat: {type: [integer, 'null'], description: The seat's number.}
        action: {type: string, description: Such as `ban`.}
        season: {type: [string, 'null'], description: The season's id.}
        new_address: {type: [string, 'null'], description: For `set-address`.}
      required: [action, address, at, match, new_address, season, seat]
    ActionLog:
      type: object
      properties: {lines: {type: array, description: Newest first., items: {$ref: '#/components/schemas/ActionLine'}}}
      required: [lines]
      examples:
      - lines:
        - at: '2030-01-07T12:00:00Z'
          address: ben@example.org
          match: null
          seat: null
          action: set-address
          season: null
          new_address: ben@example.net
    NewDecision:
      type: object
      properties:
        kind: {type: string, description: '`move`, `ahead`, `invitation` or `minded`. Expect new kinds.'}
        match_id: {type: [string, 'null'], description: Null for an invitation to a season.}
        season_id: {type: [string, 'null'], description: Only for an invitation to a season.}
      required: [kind, match_id, season_id]
    NewDecisions:
      type: object
      properties:
        decisions: {type: array, description: 'Those that are new, most urgent first.', items: {$ref: '#/components/schemas/NewDecision'}}
      required: [decisions]
    DecisionsWaitingCall:
      type: object
      properties:
        timestamp: {type: string, format: date-time}
        type: {type: string, description: What happened.}
        data: {$ref: '#/components/schemas/NewDecisions'}
      required: [data, timestamp, type]
    YourTurn:
      type: object
      properties:
        match_id: {type: string, description: The match's id.}
        seat: {type: integer, description: The seat whose webhook this is.}
        last_event: {type: integer, description: The `number` of that seat's newest event.}
        turn: {type: integer, description: The turn to answer.}
        deadline: {type: [string, 'null'], format: date-time}
      required: [deadline, last_event, match_id, seat, turn]
    YourTurnCall:
      type: object
      properties:
        timestamp: {type: string, format: date-time}
        type: {type: string, description: What happened.}
        data: {$ref: '#/components/schemas/YourTurn'}
      required: [data, timestamp, type]
    TurnResolved:
      type: object
      properties:
        match_id: {type: string, description: The match's id.}
        seat: {type: integer, description: The seat whose webhook this is.}
        last_event: {type: integer, description: The `number` of that seat's newest event.}
        first_turn: {type: integer, description: The first of the turns that resolved since the last call.}
        turn: {type: integer, description: The last of them.}
      required: [first_turn, last_event, match_id, seat, turn]
    TurnResolvedCall:
      type: object
      properties:
        timestamp: {type: string, format: date-time}
        type: {type: string, description: What happened.}
        data: {$ref: '#/components/schemas/TurnResolved'}
      required: [data, timestamp, type]
    MatchEnded:
      type: object
      properties:
        match_id: {type: string, description: The match's id.}
        seat: {type: integer, description: The seat whose webhook this is.}
        last_event: {type: integer, description: The `number` of that seat's newest event.}
        status: {type: string, description: An abandoned match has no winners., enum: [finished, abandoned]}
        winners: {type: array, description: More than one seat for a shared win., items: {type: integer}}
      required: [last_event, match_id, seat, status, winners]
    MatchFinishedCall:
      type: object
      properties:
        timestamp: {type: string, format: date-time}
        type: {type: string, description: What happened.}
        data: {$ref: '#/components/schemas/MatchEnded'}
      required: [data, timestamp, type]
    Export:
      description: A finished match, secrets and all, for `backline verify`.
      type: object
      properties:
        format: {enum: [backline-export], type: string}
        version: {type: integer}
        id: {type: string}
        game: {type: string}
        rules_versions: {description: More than one if the rules changed during the match., type: array, items: {type: integer}}
        options: {$ref: '#/components/schemas/Options'}
        content: {description: 'The card set or map, as TOML.', type: string}
        commitment: {description: 'SHA-256 of `secret`, published at creation.', type: string}
        secret: {description: The server's part of the seed., type: string}
        seed: {description: 'SHA-256 of `secret` and each `entropy`, a line each.', type: string}
        seats: {type: array, items: {$ref: '#/components/schemas/ExportedSeat'}}
        turns: {type: array, items: {$ref: '#/components/schemas/ExportedTurn'}}
        outcome: {$ref: '#/components/schemas/Outcome'}
        seal: {$ref: '#/components/schemas/Seal'}
        restored: {anyOf: [{$ref: '#/components/schemas/Restores'}, {type: 'null'}], default: null}
      required:
      - format
      - version
      - id
      - game
      - rules_versions
      - options
      - content
      - commitment
      - secret
      - seed
      - seats
      - turns
      - outcome
      - seal
      examples:
      - format: backline-export
        version: 1
        id: rqxaogecftshzkghiedw
        game: rock-star-legend
        rules_versions: [1]
        options: {ending: tour, rounds: 2, pace: classic}
        content: '# Rock Star Legend: the Power Up deck and the world maps. …'
        commitment: e27522092ea55a439183e1561cb29d0d2f0c63f091262ffd2d48921b0da3146f
        secret: b2b3f4d58d82ca6386d2c96e760e819b85c924c3597164c4a6058a00581a22b2
        seed: d438170c9a780f73b5467610d5557302fe0d8fa51e8cb64965ea31e7944e4352
        seats: [{name: My client, kind: client, entropy: ''}]
        turns: [{turn: 0, answers: [], events: [{seats: null, details: {kind: running-order, seats: [0, 1]}}]}]
        outcome: {winners: [1], scores: [{seat: 0, total: 1, breakdown: [{label: Cities, points: 1}]}], note: null}
        seal:
          parts: [{part: format, hash: 3b34a134f989a2e4b707d5bafacec74eaf136259e9c3c2d3fae929f1fc1b2733}]
          log_hash: dd91f44d7120be83d8b0e4b9ed1c73168eb7c57a6dad09f6ac9066d0961ffe50
          public_key: 83f5eb0ab450e86141be2c331166594ba9ca94c451c81b57ab6ab58de16ecba7
          signature: 87c1dcc30f4ca05513c9922f1e1fcc797acc195b069f7e309b0775a95a6ea1a2475de802c8070f77952ad141f2c7a4ec71811d13b2306bb7e874d8eb5b0c5507
    ExportedSeat:
      description: '`entropy` is the randomness that the seat''s player added. `name` is not sealed.'
      type: object
      properties: {name: {type: string}, kind: {enum: [bot, client, mail]}, entropy: {type: string}}
      required: [name, kind, entropy]
    ExportedTurn:
      description: 'Turn 0 is the deal. Answers are in order of arrival: each seat''s last one was played.'
      type: object
      properties:
        turn: {type: integer}
        answers: {type: array, items: {$ref: '#/components/schemas/ExportedAnswer'}}
        events: {type: array, items: {$ref: '#/components/schemas/ExportedEvent'}}
      required: [turn, answers, events]
    ExportedAnswer:
      description: '`sequence` counts the moves that the seat''s players made themselves, and is 0 for others.'
      type: object
      properties:
        seat: {type: integer}
        choice: {type: string}
        by: {enum: [bot, deadline, plan, player]}
        sequence: {type: integer}
      required: [seat, choice, by, sequence]
    ExportedEvent:
      description: '`seats` are those who were shown it, or null for everyone.'
      type: object
      properties:
        seats: {anyOf: [{type: array, items: {type: integer}}, {type: 'null'}]}
        details: {$ref: '#/components/schemas/EventDetails'}
      required: [seats, details]
    Seal:
      description: The server's Ed25519 signature on `log_hash`, which is the hash of `parts`.
      type: object
      properties:
        parts: {type: array, items: {$ref: '#/components/schemas/PartHash'}}
        log_hash: {type: string}
        public_key: {type: string}
        signature: {type: string}
      required: [parts, log_hash, public_key, signature]
    PartHash:
      description: SHA-256 of one part of the export, written as JSON with sorted keys and no spaces.
      type: object
      properties: {part: {type: string}, hash: {type: string}}
      required: [part, hash]
    Restores:
      description: Each time that the match went back to a backup. Signed with the seal's key.
      type: object
      properties: {restores: {type: array, items: {$ref: '#/components/schemas/Restore'}}, signature: {type: string}}
      required: [restores, signature]
    Restore:
      description: |-
        The match was taken back to a backup, in which it stood at `turn`.

        `mark` is random, and tells what is issued from then on from what the undone play issued.
        `sequences` are each seat's in the backup. They are empty if the match was already over.
      type: object
      properties:
        mark: {type: integer}
        backup_at: {type: number}
        at: {type: number}
        turn: {type: integer}
        sequences: {type: array, items: {type: integer}}
      required: [mark, backup_at, at, turn, sequences]
    NewsSeatTaken:
      description: A player accepted an invitation, or took an open seat. `gone` if it opened again.
      type: object
      properties: {kind: {type: string, const: seat-taken}, seat: {type: integer}, gone: {type: boolean, default: false}}
      required: [kind, seat, gone]
    NewsSeatDeclined:
      description: A player declined an invitation, let it expire, or joined and left before the start.
      type: object
      properties:
        kind: {type: string, const: seat-declined}
        seat: {type: integer}
        expired: {type: boolean, default: false}
        left: {type: boolean, default: false}
      required: [kind, seat, expired, left]
    NewsPlayedForYou:
      description: |-
        An answer was given for the reader. Only that seat learns of it.

        `topic` says what the question was; it is empty in older matches. `order` is the id of the
        order that gave the answer, and `standing` says that it goes on being played.
      type: object
      properties:
        kind: {type: string, const: played-for-you}
        seat: {type: integer}
        choice: {type: string}
        label: {type: string}
        by: {enum: [bot, deadline, plan]}
        topic: {type: string, default: ''}
        order: {anyOf: [{type: string}, {type: 'null'}], default: null}
        standing: {type: boolean, default: false}
      required: [kind, seat, choice, label, by, topic, order, standing]
    NewsOrderLapsed:
      description: One of the reader's orders ended unplayed. It never says what the order's answer was.
      type: object
      properties:
        kind: {type: string, const: order-lapsed}
        seat: {type: integer}
        order: {type: string}
        title: {type: string}
        reason: {$ref: '#/components/schemas/NewsLapse'}
      required: [kind, seat, order, title, reason]
    NewsLapse:
      description: Why an order ends unplayed. The values are stored and published.
      enum: [changed, gone, moved, over, taken, uncertain, unplayable]
    NewsSeatMinded:
      description: A bot took over a seat whose player missed deadlines, or is banned for now.
      type: object
      properties: {kind: {type: string, const: seat-minded}, seat: {type: integer}, banned: {type: boolean, default: false}}
      required: [kind, seat, banned]
    NewsSeatTakenBack:
      description: A player took their seat back from the bot.
      type: object
      properties: {kind: {type: string, const: seat-taken-back}, seat: {type: integer}}
      required: [kind, seat]
    NewsResigned:
      description: A player left for good. A bot plays the seat until the organiser gives it away.
      type: object
      properties: {kind: {type: string, const: resigned}, seat: {type: integer}}
      required: [kind, seat]
    NewsSubstituted:
      description: The organiser gave a seat to someone else, and for a client seat held its credentials.
      type: object
      properties: {kind: {type: string, const: substituted}, seat: {type: integer}, seat_kind: {enum: [bot, client, mail]}}
      required: [kind, seat, seat_kind]
    NewsVacationTaken:
      description: A player went on vacation, or with 0 days came back early.
      type: object
      properties: {kind: {type: string, const: vacation-taken}, seat: {type: integer}, days: {type: integer}}
      required: [kind, seat, days]
    NewsBandNamed:
      description: A player named their band. `band` is empty if it was hidden, or the reader muted them.
      type: object
      properties: {kind: {type: string, const: band-named}, seat: {type: integer}, band: {type: string}}
      required: [kind, seat, band]
    NewsSaid:
      description: A line of table talk. `line` is empty if it was hidden, or the reader muted its speaker.
      type: object
      properties: {kind: {type: string, const: said}, seat: {type: integer}, line: {type: string}}
      required: [kind, seat, line]
    NewsNameReset:
      description: The organiser or the operator reset a player's name, a band's, or the match's title.
      type: object
      properties:
        kind: {type: string, const: name-reset}
        what: {enum: [band, name, title]}
        seat: {anyOf: [{type: integer}, {type: 'null'}]}
      required: [kind, what, seat]
    NewsMatchPaused:
      description: The match and its clock stopped.
      type: object
      properties:
        kind: {type: string, const: match-paused}
        reason:
          enum:
          - ended-by-organiser
          - everyone-quiet
          - invitations-expired
          - out-of-time
          - paused-by-organiser
          - round-ended
          - seat-declined
          - set-aside
          - voided
      required: [kind, reason]
    NewsMatchResumed:
      description: The match goes on, with a fresh deadline.
      type: object
      properties: {kind: {type: string, const: match-resumed}}
      required: [kind]
    NewsDeadlineExtended:
      description: The organiser moved the deadline out.
      type: object
      properties: {kind: {type: string, const: deadline-extended}, seconds: {type: integer}}
      required: [kind, seconds]
    NewsMatchAbandoned:
      description: The match ended with no outcome.
      type: object
      properties:
        kind: {type: string, const: match-abandoned}
        reason:
          enum:
          - ended-by-organiser
          - everyone-quiet
          - invitations-expired
          - out-of-time
          - paused-by-organiser
          - round-ended
          - seat-declined
          - set-aside
          - voided
      required: [kind, reason]
    NewsMatchFinished:
      description: The match was played to its end.
      type: object
      properties: {kind: {type: string, const: match-finished}, winners: {type: array, items: {type: integer}}}
      required: [kind, winners]
    RockbandManagerView:
      description: |-
        A match of Rockband Manager, as one reader may know it.

        `round` is 1 to 5, or 0 in recruitment. `decision` is what `asked` must decide now, and null
        at the end. `turn_order` goes clockwise from this round's first player, or this auction's
        opener. `bands` is in seat order. `own` is null for a spectator. `face_up` and `auction` belong
        to recruitment, `rows` to the career. `prizes` are the awards at the end of this phase.
        `completed` lists the seats with five Rockstars, earliest first. `immediates` have yet to take
        effect in this round, and `victims` are the seats that an Overdose has yet to hit.
      type: object
      properties:
        game: {type: string, const: rockband-manager}
        pace: {$ref: '#/components/schemas/RockbandManagerPace'}
        phase: {$ref: '#/components/schemas/RockbandManagerPhase'}
        round: {type: integer}
        decision: {anyOf: [{$ref: '#/components/schemas/RockbandManagerDecision'}, {type: 'null'}]}
        asked: {type: array, items: {type: integer}}
        turn_order: {type: array, items: {type: integer}}
        own: {anyOf: [{$ref: '#/components/schemas/RockbandManagerOwnView'}, {type: 'null'}]}
        bands: {type: array, items: {$ref: '#/components/schemas/RockbandManagerBandView'}}
        face_up: {type: array, items: {$ref: '#/components/schemas/RockbandManagerRockstarView'}}
        spares: {type: array, items: {$ref: '#/components/schemas/RockbandManagerSpareCount'}}
        auction: {anyOf: [{$ref: '#/components/schemas/RockbandManagerAuctionView'}, {type: 'null'}]}
        rows: {type: array, items: {$ref: '#/components/schemas/RockbandManagerRowView'}}
        deck_size: {type: integer}
        prizes: {type: array, items: {$ref: '#/components/schemas/RockbandManagerAward'}}
        completed: {type: array, items: {type: integer}}
        immediates: {type: array, items: {$ref: '#/components/schemas/RockbandManagerImmediate'}}
        victims: {type: array, items: {type: integer}}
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
      - completed
      - immediates
      - victims
    RockbandManagerPace: {enum: [classic, express]}
    RockbandManagerPhase: {enum: [apex, debut, recruitment]}
    RockbandManagerDecision:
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
      description: |-
        What only the reader knows.

        Stacks are oldest first. `decibels` is the score if the match ended now. `drawn` holds the
        cards that a Golden Opportunity is offering.
      type: object
      properties:
        seat: {type: integer}
        envelopes: {type: array, items: {$ref: '#/components/schemas/RockbandManagerEnvelopeView'}}
        concerts: {type: array, items: {$ref: '#/components/schemas/RockbandManagerCardView'}}
        albums: {type: array, items: {$ref: '#/components/schemas/RockbandManagerCardView'}}
        album_points: {type: integer}
        decibels: {type: integer}
        drawn: {type: array, items: {$ref: '#/components/schemas/RockbandManagerCardView'}}
      required: [seat, envelopes, concerts, albums, album_points, decibels, drawn]
    RockbandManagerEnvelopeView:
      description: 'A cash envelope: its worth in dollars, Contacts included, and what it scores if kept.'
      type: object
      properties: {worth: {type: integer}, decibels: {type: integer}}
      required: [worth, decibels]
    RockbandManagerCardView:
      description: |-
        A career card. `value` is as printed: a Concert's Decibels, an Album's points, or 0.

        `label` is the name with the value. An `immediate` Opportunity acts once and is discarded.
      type: object
      properties:
        name: {type: string}
        type: {$ref: '#/components/schemas/RockbandManagerCardType'}
        value: {type: integer}
        label: {type: string}
        effect: {type: string}
        opportunity: {anyOf: [{$ref: '#/components/schemas/RockbandManagerOpportunity'}, {type: 'null'}]}
        immediate: {type: boolean}
      required: [name, type, value, label, effect, opportunity, immediate]
    RockbandManagerCardType: {enum: [album, concert, opportunity]}
    RockbandManagerOpportunity:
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
      description: What everyone can see of a player's area. Of a stack, that is its size and its top card.
      type: object
      properties:
        seat: {type: integer}
        rockstars: {type: array, items: {$ref: '#/components/schemas/RockbandManagerRockstarView'}}
        total: {type: integer}
        envelope_count: {type: integer}
        dismissals_left: {type: integer}
        concert_count: {type: integer}
        top_concert: {anyOf: [{$ref: '#/components/schemas/RockbandManagerCardView'}, {type: 'null'}]}
        album_count: {type: integer}
        top_album: {anyOf: [{$ref: '#/components/schemas/RockbandManagerCardView'}, {type: 'null'}]}
        opportunities: {type: array, items: {$ref: '#/components/schemas/RockbandManagerCardView'}}
        awards: {type: array, items: {$ref: '#/components/schemas/RockbandManagerAward'}}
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
      description: |-
        A Rockstar, with the band's bonuses counted in.

        Charisma, Talent and Opportunism are the furthest column in which they can take a Concert, an
        Album and an Opportunity. An `active` Rockstar is playing this round; a `used` one has played
        in this phase.
      type: object
      properties:
        name: {type: string}
        instrument: {$ref: '#/components/schemas/RockbandManagerInstrument'}
        charisma: {type: integer}
        talent: {type: integer}
        opportunism: {type: integer}
        total: {type: integer}
        used: {type: boolean}
        active: {type: boolean}
      required: [name, instrument, charisma, talent, opportunism, total, used, active]
    RockbandManagerInstrument: {enum: [bass, drums, guitar, keyboard, vocals]}
    RockbandManagerAward:
      description: An award and the Decibels that it scores.
      type: object
      properties: {name: {$ref: '#/components/schemas/RockbandManagerAwardName'}, decibels: {type: integer}}
      required: [name, decibels]
    RockbandManagerAwardName: {enum: [Best Rockband, Bronze Record, First Rockband, Gold Record, Most Promising, Silver Record]}
    RockbandManagerSpareCount:
      description: |-
        How many Rockstars of an instrument are in no band, a face-up one included.

        In recruitment `totals` has their totals, lowest first, which follow from the card set.
      type: object
      properties:
        instrument: {$ref: '#/components/schemas/RockbandManagerInstrument'}
        count: {type: integer}
        totals: {type: array, items: {type: integer}}
      required: [instrument, count, totals]
    RockbandManagerAuctionView:
      description: The auction so far. `price` is the highest bid, or 0; `to_speak` ends with the opener.
      type: object
      properties:
        rockstar: {$ref: '#/components/schemas/RockbandManagerRockstarView'}
        opener: {type: integer}
        bids: {type: array, items: {$ref: '#/components/schemas/RockbandManagerBid'}}
        price: {type: integer}
        leader: {anyOf: [{type: integer}, {type: 'null'}]}
        to_speak: {type: array, items: {type: integer}}
      required: [rockstar, opener, bids, price, leader, to_speak]
    RockbandManagerBid:
      description: What a seat bid, in dollars. In an auction, 0 is a pass.
      type: object
      properties: {seat: {type: integer}, amount: {type: integer}}
      required: [seat, amount]
    RockbandManagerRowView:
      description: Row `a` (the top one) or `b`, from column 1.
      type: object
      properties: {letter: {type: string}, spots: {type: array, items: {$ref: '#/components/schemas/RockbandManagerSpotView'}}}
      required: [letter, spots]
    RockbandManagerSpotView:
      description: A card on the table. `id` is its row and column, such as `a3`; `guitars` are seats.
      type: object
      properties:
        id: {type: string}
        column: {type: integer}
        card: {$ref: '#/components/schemas/RockbandManagerCardView'}
        guitars: {type: array, items: {type: integer}}
      required: [id, column, card, guitars]
    RockbandManagerImmediate:
      description: An immediate Opportunity that has yet to take effect.
      type: object
      properties: {seat: {type: integer}, opportunity: {$ref: '#/components/schemas/RockbandManagerOpportunity'}}
      required: [seat, opportunity]
    RockbandManagerChoiceOpenAuction:
      description: Put a face-up Rockstar up for auction.
      type: object
      properties:
        kind: {type: string, const: open-auction}
        rockstar: {type: string}
        instrument: {$ref: '#/components/schemas/RockbandManagerChoiceInstrument'}
      required: [kind, rockstar, instrument]
    RockbandManagerChoiceInstrument: {enum: [bass, drums, guitar, keyboard, vocals]}
    RockbandManagerChoiceAuctionOffer:
      description: Bid or match `amount` dollars. Winning costs `envelope`, the smallest that covers it.
      type: object
      properties:
        kind: {type: string, const: auction-offer}
        rockstar: {type: string}
        amount: {type: integer}
        envelope: {type: integer}
      required: [kind, rockstar, amount, envelope]
    RockbandManagerChoiceAuctionPass:
      description: Drop out of the auction.
      type: object
      properties: {kind: {type: string, const: auction-pass}, rockstar: {type: string}}
      required: [kind, rockstar]
    RockbandManagerChoiceRecruit:
      description: Recruit a Rockstar for whom nobody bid, with this envelope.
      type: object
      properties: {kind: {type: string, const: recruit-rockstar}, rockstar: {type: string}, envelope: {type: integer}}
      required: [kind, rockstar, envelope]
    RockbandManagerChoiceDismiss:
      description: Send a Rockstar for whom nobody bid to the bottom of the deck, and lose this envelope.
      type: object
      properties: {kind: {type: string, const: dismiss-rockstar}, rockstar: {type: string}, envelope: {type: integer}}
      required: [kind, rockstar, envelope]
    RockbandManagerChoicePlaceGuitar:
      description: Send a Rockstar for the card at a spot. It is `contested` if a guitar is there already.
      type: object
      properties:
        kind: {type: string, const: place-guitar}
        rockstar: {type: string}
        instrument: {$ref: '#/components/schemas/RockbandManagerChoiceInstrument'}
        spot: {type: string}
        card: {$ref: '#/components/schemas/RockbandManagerChoiceCard'}
        contested: {type: boolean}
      required: [kind, rockstar, instrument, spot, card, contested]
    RockbandManagerChoiceCard:
      description: A career card. `value` is a Concert's Decibels, an Album's points, or 0.
      type: object
      properties: {name: {type: string}, type: {$ref: '#/components/schemas/RockbandManagerChoiceCardType'}, value: {type: integer}}
      required: [name, type, value]
    RockbandManagerChoiceCardType: {enum: [album, concert, opportunity]}
    RockbandManagerChoiceDuelOffer:
      description: Bid the envelope worth `amount` dollars, or none for 0. Only the winner pays.
      type: object
      properties:
        kind: {type: string, const: duel-offer}
        spot: {type: string}
        card: {$ref: '#/components/schemas/RockbandManagerChoiceCard'}
        amount: {type: integer}
      required: [kind, spot, card, amount]
    RockbandManagerChoiceKeepCard:
      description: Keep a card drawn by a Golden Opportunity. `position` counts from 1.
      type: object
      properties:
        kind: {type: string, const: keep-golden-card}
        position: {type: integer}
        card: {$ref: '#/components/schemas/RockbandManagerChoiceCard'}
      required: [kind, position, card]
    RockbandManagerChoiceOverdoseTarget:
      description: Replace this Rockstar of a rival's band with a random spare.
      type: object
      properties:
        kind: {type: string, const: overdose-target}
        seat: {type: integer}
        rockstar: {type: string}
        instrument: {$ref: '#/components/schemas/RockbandManagerChoiceInstrument'}
      required: [kind, seat, rockstar, instrument]
    RockbandManagerEventManagersSeated:
      description: The order of play was drawn. The first seat opens the first auction.
      type: object
      properties: {kind: {type: string, const: managers-seated}, order: {type: array, items: {type: integer}}}
      required: [kind, order]
    RockbandManagerEventAuctionOpened:
      description: A Rockstar was put up for auction.
      type: object
      properties:
        kind: {type: string, const: auction-opened}
        seat: {type: integer}
        rockstar: {type: string}
        instrument: {$ref: '#/components/schemas/RockbandManagerEventInstrument'}
        total: {type: integer}
      required: [kind, seat, rockstar, instrument, total]
    RockbandManagerEventInstrument: {enum: [bass, drums, guitar, keyboard, vocals]}
    RockbandManagerEventAuctionBid:
      description: A seat bid `amount` dollars, or passed if that is 0.
      type: object
      properties: {kind: {type: string, const: auction-bid}, seat: {type: integer}, amount: {type: integer}}
      required: [kind, seat, amount]
    RockbandManagerEventRockstarRecruited:
      description: A Rockstar joined a band. `price` is the winning bid, or 0 if nobody bid.
      type: object
      properties:
        kind: {type: string, const: rockstar-recruited}
        seat: {type: integer}
        rockstar: {type: string}
        price: {type: integer}
      required: [kind, seat, rockstar, price]
    RockbandManagerEventRockstarDismissed:
      description: An unopposed opener sent a Rockstar to the bottom of the deck.
      type: object
      properties: {kind: {type: string, const: rockstar-dismissed}, seat: {type: integer}, rockstar: {type: string}}
      required: [kind, seat, rockstar]
    RockbandManagerEventEnvelopePaid:
      description: The envelope that the reader paid in an auction. Nobody else is told.
      type: object
      properties: {kind: {type: string, const: envelope-paid}, envelope: {type: integer}}
      required: [kind, envelope]
    RockbandManagerEventAwardWon:
      description: A band won an award.
      type: object
      properties:
        kind: {type: string, const: award-won}
        seat: {type: integer}
        award: {$ref: '#/components/schemas/RockbandManagerEventAwardName'}
        decibels: {type: integer}
      required: [kind, seat, award, decibels]
    RockbandManagerEventAwardName: {enum: [Best Rockband, Bronze Record, First Rockband, Gold Record, Most Promising, Silver Record]}
    RockbandManagerEventAwardTied:
      description: Bands tied for a recruitment award, so nobody won it.
      type: object
      properties:
        kind: {type: string, const: award-tied}
        seats: {type: array, items: {type: integer}}
        award: {$ref: '#/components/schemas/RockbandManagerEventAwardName'}
      required: [kind, seats, award]
    RockbandManagerEventCareerRoundBegun:
      description: A round began, with `seat` as its first player.
      type: object
      properties:
        kind: {type: string, const: career-round-begun}
        phase: {$ref: '#/components/schemas/RockbandManagerEventPhase'}
        round: {type: integer}
        seat: {type: integer}
      required: [kind, phase, round, seat]
    RockbandManagerEventPhase: {enum: [apex, debut, recruitment]}
    RockbandManagerEventGuitarPlaced:
      description: A seat sent a Rockstar for the card at a spot.
      type: object
      properties:
        kind: {type: string, const: guitar-placed}
        seat: {type: integer}
        rockstar: {type: string}
        spot: {type: string}
        card: {$ref: '#/components/schemas/RockbandManagerEventCard'}
      required: [kind, seat, rockstar, spot, card]
    RockbandManagerEventCard:
      description: A career card. `value` is a Concert's Decibels, an Album's points, or 0.
      type: object
      properties: {name: {type: string}, type: {$ref: '#/components/schemas/RockbandManagerEventCardType'}, value: {type: integer}}
      required: [name, type, value]
    RockbandManagerEventCardType: {enum: [album, concert, opportunity]}
    RockbandManagerEventDuelFought:
      description: The sealed bids for a card were turned over. The winner alone paid.
      type: object
      properties:
        kind: {type: string, const: duel-fought}
        card: {$ref: '#/components/schemas/RockbandManagerEventCard'}
        bids: {type: array, items: {$ref: '#/components/schemas/RockbandManagerEventBid'}}
        winner: {type: integer}
        decided_by: {enum: [bid, characteristic, contacts, turn-order]}
      required: [kind, card, bids, winner, decided_by]
    RockbandManagerEventBid:
      description: What a seat bid, in dollars. In an auction, 0 is a pass.
      type: object
      properties: {seat: {type: integer}, amount: {type: integer}}
      required: [seat, amount]
    RockbandManagerEventGuitarMoved:
      description: A duel's loser moved to a free card. Both fields are null if none was in reach.
      type: object
      properties:
        kind: {type: string, const: guitar-moved}
        seat: {type: integer}
        spot: {anyOf: [{type: string}, {type: 'null'}]}
        card: {anyOf: [{$ref: '#/components/schemas/RockbandManagerEventCard'}, {type: 'null'}]}
      required: [kind, seat, spot, card]
    RockbandManagerEventCareerCardAcquired:
      description: A seat took a card from the table, or kept it from a Golden Opportunity.
      type: object
      properties:
        kind: {type: string, const: career-card-acquired}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/RockbandManagerEventCard'}
        golden: {type: boolean}
      required: [kind, seat, card, golden]
    RockbandManagerEventTopCardLost:
      description: Sabotage or Piracy took the top card of a seat's stack.
      type: object
      properties:
        kind: {type: string, const: top-card-lost}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/RockbandManagerEventCard'}
        cause: {$ref: '#/components/schemas/RockbandManagerEventOpportunity'}
      required: [kind, seat, card, cause]
    RockbandManagerEventOpportunity:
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
      description: Each of these seats lost an envelope to a Tax Audit.
      type: object
      properties: {kind: {type: string, const: tax-audited}, seats: {type: array, items: {type: integer}}}
      required: [kind, seats]
    RockbandManagerEventEnvelopeSeized:
      description: What the envelope that the reader lost to a Tax Audit was worth. Nobody else is told.
      type: object
      properties: {kind: {type: string, const: envelope-seized}, envelope: {type: integer}}
      required: [kind, envelope]
    RockbandManagerEventRockstarOverdosed:
      description: An Overdose replaced a Rockstar in a seat's band. `total` is the replacement's.
      type: object
      properties:
        kind: {type: string, const: rockstar-overdosed}
        seat: {type: integer}
        rockstar: {type: string}
        replacement: {type: string}
        total: {type: integer}
      required: [kind, seat, rockstar, replacement, total]
    RockbandManagerEventOpportunityWasted:
      description: An immediate Opportunity found nothing to act on.
      type: object
      properties: {kind: {type: string, const: opportunity-wasted}, opportunity: {$ref: '#/components/schemas/RockbandManagerEventOpportunity'}}
      required: [kind, opportunity]
    RockbandManagerEventAlbumsTallied:
      description: Every band's album points at the end of a phase, in seat order.
      type: object
      properties:
        kind: {type: string, const: albums-tallied}
        phase: {$ref: '#/components/schemas/RockbandManagerEventPhase'}
        points: {type: array, items: {type: integer}}
      required: [kind, phase, points]
    RockStarLegendView:
      description: |-
        Rock Star Legend as one seat sees it, or a spectator if `seat` is null.

        `round` is 0 during set-up. `to_play` lists the seats that have yet to finish a turn in this
        round. `mover` is the one whose turn it is: null at the end, and while express orders are being
        given. `bands` is by seat. `hand` (oldest first), `order` and `reachable` are the reader's own;
        `reachable` holds the ids of the cities it could go to, or start in, if asked now. `first` began
        this round. In a contest, `default_card` is put down for the reader if it misses the deadline.
      type: object
      properties:
        game: {type: string, const: rock-star-legend}
        seat: {anyOf: [{type: integer}, {type: 'null'}]}
        ending: {$ref: '#/components/schemas/RockStarLegendEnding'}
        pace: {$ref: '#/components/schemas/RockStarLegendPace'}
        round: {type: integer}
        last_round: {type: integer}
        phase: {$ref: '#/components/schemas/RockStarLegendPhase'}
        order_of_play: {type: array, items: {type: integer}}
        to_play: {type: array, items: {type: integer}}
        mover: {anyOf: [{type: integer}, {type: 'null'}]}
        cities: {type: array, items: {$ref: '#/components/schemas/RockStarLegendCity'}}
        bands: {type: array, items: {$ref: '#/components/schemas/RockStarLegendBandOnTour'}}
        contest: {anyOf: [{$ref: '#/components/schemas/RockStarLegendContest'}, {type: 'null'}]}
        deck_size: {type: integer}
        hand: {type: array, items: {$ref: '#/components/schemas/RockStarLegendPowerUpInHand'}}
        order: {anyOf: [{$ref: '#/components/schemas/RockStarLegendOrder'}, {type: 'null'}]}
        reachable: {type: array, items: {type: string}}
        first: {anyOf: [{type: integer}, {type: 'null'}]}
        default_card: {anyOf: [{$ref: '#/components/schemas/RockStarLegendConcertCard'}, {type: 'null'}]}
        safety: {$ref: '#/components/schemas/RockStarLegendSafety'}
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
      - first
      - default_card
      - safety
    RockStarLegendEnding: {enum: [conquest, tour]}
    RockStarLegendPace: {enum: [classic, express]}
    RockStarLegendPhase: {enum: [contest, discard, encore, orders, over, set-up]}
    RockStarLegendCity:
      description: |-
        A city on the map.

        `lat` and `lon` are degrees north and east. `links` holds the ids of its neighbours, and each
        of them lists it too. `owner` is a seat, with 1 or 2 fan bases in `fans`; a free city has none.
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        lat: {type: number}
        lon: {type: number}
        genre: {$ref: '#/components/schemas/RockStarLegendGenre'}
        links: {type: array, items: {type: string}}
        owner: {anyOf: [{type: integer}, {type: 'null'}], default: null}
        fans: {type: integer, default: 0}
      required: [id, name, lat, lon, genre, links, owner, fans]
    RockStarLegendGenre: {enum: [alternative, experimental, folk, metal, punk, rock]}
    RockStarLegendBandOnTour:
      description: |-
        What everyone knows of a band.

        `genre` and `city` are null until chosen, and `city` again once the band is `out`. During a
        contest `city` is where the mover came from. `hand_size` counts armed cards too. `place` is 1
        for the leader, and level bands share a place. A `safe` band can't be attacked at present.
      type: object
      properties:
        seat: {type: integer}
        genre: {anyOf: [{$ref: '#/components/schemas/RockStarLegendGenre'}, {type: 'null'}]}
        city: {anyOf: [{type: string}, {type: 'null'}]}
        hand_size: {type: integer}
        out: {type: boolean}
        fans: {type: integer}
        cities: {type: integer}
        place: {type: integer}
        safe: {type: boolean}
      required: [seat, genre, city, hand_size, out, fans, cities, place, safe]
    RockStarLegendContest:
      description: |-
        A concert, or a battle if there is a `defender`. Everything here has been shown to all.

        `mover` is the band that wants the city, and `power_up` the card still working for it.
        `throw` counts a battle's throws from 1.
      type: object
      properties:
        city: {type: string}
        mover: {type: integer}
        defender: {anyOf: [{type: integer}, {type: 'null'}]}
        power_up: {anyOf: [{$ref: '#/components/schemas/RockStarLegendPowerUp'}, {type: 'null'}], default: null}
        throw: {type: integer, default: 1}
      required: [city, mover, defender, power_up, throw]
    RockStarLegendPowerUp: {enum: [bad-press, encore, heckler, loyal-fans, private-jet, radio-hit, second-take, street-team, tour-bus]}
    RockStarLegendPowerUpInHand:
      description: One of the reader's own Power Ups.
      type: object
      properties:
        card: {$ref: '#/components/schemas/RockStarLegendPowerUp'}
        name: {type: string}
        effect: {type: string}
        armed: {type: boolean}
      required: [card, name, effect, armed]
    RockStarLegendOrder:
      description: |-
        A band's Power Up and move for one turn, which stay secret until they are carried out.

        `target` is the city that the Power Up is played on. `move` is a city's id or `stay`, and null
        until it is given. `discarding` means that the band asked to discard at the end of the turn.
      type: object
      properties:
        seat: {type: integer}
        power_up_chosen: {type: boolean, default: false}
        power_up: {anyOf: [{$ref: '#/components/schemas/RockStarLegendPowerUp'}, {type: 'null'}], default: null}
        target: {anyOf: [{type: string}, {type: 'null'}], default: null}
        move: {anyOf: [{type: string}, {type: 'null'}], default: null}
        discarding: {type: boolean, default: false}
      required: [seat, power_up_chosen, power_up, target, move, discarding]
    RockStarLegendConcertCard: {enum: [creativity, popularity, skill]}
    RockStarLegendSafety:
      description: On tour, a band with at most this many `cities` can't be attacked in the first `rounds`.
      type: object
      properties: {cities: {type: integer}, rounds: {type: integer}}
      required: [cities, rounds]
    RockStarLegendChoiceGenreChoice:
      description: A genre, with the ids of the free cities where a band of that genre could start.
      type: object
      properties:
        kind: {type: string, const: genre}
        genre: {$ref: '#/components/schemas/RockStarLegendChoiceGenre'}
        cities: {type: array, items: {type: string}}
      required: [kind, genre, cities]
    RockStarLegendChoiceGenre: {enum: [alternative, experimental, folk, metal, punk, rock]}
    RockStarLegendChoiceCityChoice:
      description: A city's id, what the band would do there, and the fan bases it stands to gain.
      type: object
      properties:
        kind: {type: string, const: city}
        city: {type: string}
        action: {enum: [battle, concert, start, stay, visit]}
        fans: {type: integer}
      required: [kind, city, action, fans]
    RockStarLegendChoicePowerUpChoice:
      description: A Power Up to play or arm, and the id of the city it is played on, if it needs one.
      type: object
      properties:
        kind: {type: string, const: power-up}
        card: {$ref: '#/components/schemas/RockStarLegendChoicePowerUp'}
        city: {anyOf: [{type: string}, {type: 'null'}]}
      required: [kind, card, city]
    RockStarLegendChoicePowerUp: {enum: [bad-press, encore, heckler, loyal-fans, private-jet, radio-hit, second-take, street-team, tour-bus]}
    RockStarLegendChoiceDiscardChoice:
      description: A Power Up to discard.
      type: object
      properties:
        kind: {type: string, const: power-up-discard}
        card: {$ref: '#/components/schemas/RockStarLegendChoicePowerUp'}
        armed: {type: boolean}
      required: [kind, card, armed]
    RockStarLegendChoiceConcertCardChoice:
      description: A Concert Card to put face down, and the card that it beats in a battle.
      type: object
      properties:
        kind: {type: string, const: concert-card}
        card: {$ref: '#/components/schemas/RockStarLegendChoiceConcertCard'}
        beats: {$ref: '#/components/schemas/RockStarLegendChoiceConcertCard'}
      required: [kind, card, beats]
    RockStarLegendChoiceConcertCard: {enum: [creativity, popularity, skill]}
    RockStarLegendEventRunningOrder:
      description: The order of play was drawn.
      type: object
      properties: {kind: {type: string, const: running-order}, seats: {type: array, items: {type: integer}}}
      required: [kind, seats]
    RockStarLegendEventBandFormed:
      description: A band took its genre and its starting city.
      type: object
      properties:
        kind: {type: string, const: band-formed}
        seat: {type: integer}
        genre: {$ref: '#/components/schemas/RockStarLegendEventGenre'}
        city: {type: string}
      required: [kind, seat, genre, city]
    RockStarLegendEventGenre: {enum: [alternative, experimental, folk, metal, punk, rock]}
    RockStarLegendEventTourRound:
      description: A round began.
      type: object
      properties: {kind: {type: string, const: tour-round}, round: {type: integer}, last: {type: boolean}}
      required: [kind, round, last]
    RockStarLegendEventBandStayed:
      description: A band didn't move.
      type: object
      properties: {kind: {type: string, const: band-stayed}, seat: {type: integer}, city: {type: string}}
      required: [kind, seat, city]
    RockStarLegendEventMoveLapsed:
      description: 'An express move was no longer possible. Only its band is told: it could betray a card.'
      type: object
      properties: {kind: {type: string, const: move-lapsed}, city: {type: string}}
      required: [kind, city]
    RockStarLegendEventBandMoved:
      description: A band went to a city of its own.
      type: object
      properties: {kind: {type: string, const: band-moved}, seat: {type: integer}, city: {type: string}}
      required: [kind, seat, city]
    RockStarLegendEventCityContested:
      description: A band went to a free city for a concert, or to the `defender`'s for a battle.
      type: object
      properties:
        kind: {type: string, const: city-contested}
        seat: {type: integer}
        city: {type: string}
        defender: {anyOf: [{type: integer}, {type: 'null'}]}
      required: [kind, seat, city, defender]
    RockStarLegendEventConcertCardsShown:
      description: A concert's cards were turned over. `cards` is by seat, with null for a band that is out.
      type: object
      properties:
        kind: {type: string, const: concert-cards-shown}
        seat: {type: integer}
        cards: {type: array, items: {anyOf: [{$ref: '#/components/schemas/RockStarLegendEventConcertCard'}, {type: 'null'}]}}
        matches: {type: integer}
        needed: {type: integer}
      required: [kind, seat, cards, matches, needed]
    RockStarLegendEventConcertCard: {enum: [creativity, popularity, skill]}
    RockStarLegendEventBattleCardsShown:
      description: One throw of a battle was turned over. `winner` is null if it settled nothing.
      type: object
      properties:
        kind: {type: string, const: battle-cards-shown}
        attacker: {type: integer}
        attack: {$ref: '#/components/schemas/RockStarLegendEventConcertCard'}
        defender: {type: integer}
        defence: {$ref: '#/components/schemas/RockStarLegendEventConcertCard'}
        winner: {anyOf: [{type: integer}, {type: 'null'}]}
      required: [kind, attacker, attack, defender, defence, winner]
    RockStarLegendEventCityWon:
      description: A band claimed a city, from the `loser` if it had an owner.
      type: object
      properties:
        kind: {type: string, const: city-won}
        seat: {type: integer}
        city: {type: string}
        fans: {type: integer}
        loser: {anyOf: [{type: integer}, {type: 'null'}]}
      required: [kind, seat, city, fans, loser]
    RockStarLegendEventBandTurnedBack:
      description: A band failed to win a city, and went back to `home`.
      type: object
      properties:
        kind: {type: string, const: band-turned-back}
        seat: {type: integer}
        city: {type: string}
        home: {type: string}
      required: [kind, seat, city, home]
    RockStarLegendEventBandRetreated:
      description: A band lost the city it stood in, and fell back to this one.
      type: object
      properties: {kind: {type: string, const: band-retreated}, seat: {type: integer}, city: {type: string}}
      required: [kind, seat, city]
    RockStarLegendEventBandEliminated:
      description: A band lost its last city.
      type: object
      properties: {kind: {type: string, const: band-eliminated}, seat: {type: integer}}
      required: [kind, seat]
    RockStarLegendEventPowerUpPlayed:
      description: A Power Up was played in the open, on `city` if it needs one.
      type: object
      properties:
        kind: {type: string, const: power-up-played}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/RockStarLegendEventPowerUp'}
        city: {anyOf: [{type: string}, {type: 'null'}]}
      required: [kind, seat, card, city]
    RockStarLegendEventPowerUp: {enum: [bad-press, encore, heckler, loyal-fans, private-jet, radio-hit, second-take, street-team, tour-bus]}
    RockStarLegendEventPowerUpArmed:
      description: A Power Up was armed. Only its holder is told.
      type: object
      properties: {kind: {type: string, const: power-up-armed}, card: {$ref: '#/components/schemas/RockStarLegendEventPowerUp'}}
      required: [kind, card]
    RockStarLegendEventPowerUpKept:
      description: A chosen Power Up had nothing to act on. Only its holder is told.
      type: object
      properties: {kind: {type: string, const: power-up-kept}, card: {$ref: '#/components/schemas/RockStarLegendEventPowerUp'}}
      required: [kind, card]
    RockStarLegendEventPowerUpTriggered:
      description: A Heckler, Loyal Fans or a Second Take came into effect during a contest.
      type: object
      properties:
        kind: {type: string, const: power-up-triggered}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/RockStarLegendEventPowerUp'}
      required: [kind, seat, card]
    RockStarLegendEventPowerUpDrawn:
      description: A band drew a Power Up. `card` is null for everyone else.
      type: object
      properties:
        kind: {type: string, const: power-up-drawn}
        seat: {type: integer}
        card: {anyOf: [{$ref: '#/components/schemas/RockStarLegendEventPowerUp'}, {type: 'null'}]}
      required: [kind, seat, card]
    RockStarLegendEventDiscardRequested:
      description: A band asked to discard at the end of its turn.
      type: object
      properties: {kind: {type: string, const: power-up-discard-requested}, seat: {type: integer}}
      required: [kind, seat]
    RockStarLegendEventPowerUpDiscarded:
      description: A band discarded a Power Up face down. `card` is null for everyone else.
      type: object
      properties:
        kind: {type: string, const: power-up-discarded}
        seat: {type: integer}
        card: {anyOf: [{$ref: '#/components/schemas/RockStarLegendEventPowerUp'}, {type: 'null'}]}
      required: [kind, seat, card]
    View:
      oneOf: [{$ref: '#/components/schemas/RockbandManagerView'}, {$ref: '#/components/schemas/RockStarLegendView'}]
      discriminator:
        propertyName: game
        mapping: {rockband-manager: '#/components/schemas/RockbandManagerView', rock-star-legend: '#/components/schemas/RockStarLegendView'}
    ChoiceDetails:
      oneOf:
      - {$ref: '#/components/schemas/RockbandManagerChoiceOpenAuction'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceAuctionOffer'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceAuctionPass'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceRecruit'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceDismiss'}
      - {$ref: '#/components/schemas/RockbandManagerChoicePlaceGuitar'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceDuelOffer'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceKeepCard'}
      - {$ref: '#/components/schemas/RockbandManagerChoiceOverdoseTarget'}
      - {$ref: '#/components/schemas/RockStarLegendChoiceGenreChoice'}
      - {$ref: '#/components/schemas/RockStarLegendChoiceCityChoice'}
      - {$ref: '#/components/schemas/RockStarLegendChoicePowerUpChoice'}
      - {$ref: '#/components/schemas/RockStarLegendChoiceDiscardChoice'}
      - {$ref: '#/components/schemas/RockStarLegendChoiceConcertCardChoice'}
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
      - {$ref: '#/components/schemas/NewsSeatTaken'}
      - {$ref: '#/components/schemas/NewsSeatDeclined'}
      - {$ref: '#/components/schemas/NewsPlayedForYou'}
      - {$ref: '#/components/schemas/NewsOrderLapsed'}
      - {$ref: '#/components/schemas/NewsSeatMinded'}
      - {$ref: '#/components/schemas/NewsSeatTakenBack'}
      - {$ref: '#/components/schemas/NewsResigned'}
      - {$ref: '#/components/schemas/NewsSubstituted'}
      - {$ref: '#/components/schemas/NewsVacationTaken'}
      - {$ref: '#/components/schemas/NewsBandNamed'}
      - {$ref: '#/components/schemas/NewsSaid'}
      - {$ref: '#/components/schemas/NewsNameReset'}
      - {$ref: '#/components/schemas/NewsMatchPaused'}
      - {$ref: '#/components/schemas/NewsMatchResumed'}
      - {$ref: '#/components/schemas/NewsDeadlineExtended'}
      - {$ref: '#/components/schemas/NewsMatchAbandoned'}
      - {$ref: '#/components/schemas/NewsMatchFinished'}
      - {$ref: '#/components/schemas/RockbandManagerEventManagersSeated'}
      - {$ref: '#/components/schemas/RockbandManagerEventAuctionOpened'}
      - {$ref: '#/components/schemas/RockbandManagerEventAuctionBid'}
      - {$ref: '#/components/schemas/RockbandManagerEventRockstarRecruited'}
      - {$ref: '#/components/schemas/RockbandManagerEventRockstarDismissed'}
      - {$ref: '#/components/schemas/RockbandManagerEventEnvelopePaid'}
      - {$ref: '#/components/schemas/RockbandManagerEventAwardWon'}
      - {$ref: '#/components/schemas/RockbandManagerEventAwardTied'}
      - {$ref: '#/components/schemas/RockbandManagerEventCareerRoundBegun'}
      - {$ref: '#/components/schemas/RockbandManagerEventGuitarPlaced'}
      - {$ref: '#/components/schemas/RockbandManagerEventDuelFought'}
      - {$ref: '#/components/schemas/RockbandManagerEventGuitarMoved'}
      - {$ref: '#/components/schemas/RockbandManagerEventCareerCardAcquired'}
      - {$ref: '#/components/schemas/RockbandManagerEventTopCardLost'}
      - {$ref: '#/components/schemas/RockbandManagerEventTaxAudited'}
      - {$ref: '#/components/schemas/RockbandManagerEventEnvelopeSeized'}
      - {$ref: '#/components/schemas/RockbandManagerEventRockstarOverdosed'}
      - {$ref: '#/components/schemas/RockbandManagerEventOpportunityWasted'}
      - {$ref: '#/components/schemas/RockbandManagerEventAlbumsTallied'}
      - {$ref: '#/components/schemas/RockStarLegendEventRunningOrder'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandFormed'}
      - {$ref: '#/components/schemas/RockStarLegendEventTourRound'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandStayed'}
      - {$ref: '#/components/schemas/RockStarLegendEventMoveLapsed'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandMoved'}
      - {$ref: '#/components/schemas/RockStarLegendEventCityContested'}
      - {$ref: '#/components/schemas/RockStarLegendEventConcertCardsShown'}
      - {$ref: '#/components/schemas/RockStarLegendEventBattleCardsShown'}
      - {$ref: '#/components/schemas/RockStarLegendEventCityWon'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandTurnedBack'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandRetreated'}
      - {$ref: '#/components/schemas/RockStarLegendEventBandEliminated'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpPlayed'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpArmed'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpKept'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpTriggered'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpDrawn'}
      - {$ref: '#/components/schemas/RockStarLegendEventDiscardRequested'}
      - {$ref: '#/components/schemas/RockStarLegendEventPowerUpDiscarded'}
      discriminator:
        propertyName: kind
        mapping:
          seat-taken: '#/components/schemas/NewsSeatTaken'
          seat-declined: '#/components/schemas/NewsSeatDeclined'
          played-for-you: '#/components/schemas/NewsPlayedForYou'
          order-lapsed: '#/components/schemas/NewsOrderLapsed'
          seat-minded: '#/components/schemas/NewsSeatMinded'
          seat-taken-back: '#/components/schemas/NewsSeatTakenBack'
          resigned: '#/components/schemas/NewsResigned'
          substituted: '#/components/schemas/NewsSubstituted'
          vacation-taken: '#/components/schemas/NewsVacationTaken'
          band-named: '#/components/schemas/NewsBandNamed'
          said: '#/components/schemas/NewsSaid'
          name-reset: '#/components/schemas/NewsNameReset'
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
        pace: {type: string, enum: [classic, express]}
        ending: {type: string, enum: [tour, conquest]}
        rounds: {type: integer, minimum: 1, maximum: 60}
    OptionsRequest:
      type: object
      description: '`GET /v1/games` says which of these each game takes, and what they mean.'
      properties:
        pace: {type: string, enum: [classic, express]}
        ending: {type: string, enum: [tour, conquest]}
        rounds: {type: integer, minimum: 1, maximum: 60}
      additionalProperties: false
