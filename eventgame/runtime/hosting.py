"""What a host and a projector may ask of a contest. docs/protocol.md lists the actions."""

import contextlib
import hmac
import pkgutil
from collections.abc import AsyncIterator, Mapping

from eventgame.contest import results, rules, teams
from eventgame.data.source import suggest
from eventgame.data.vocabulary import Data
from eventgame.engine import tokens
from eventgame.engine.catalog import Offer
from eventgame.engine.match import SEED_BYTES
from eventgame.engine.tokens import Opens
from eventgame.formats.protocol import Code, HostAction, NewContest, ProtocolError
from eventgame.kind import BadOptions
from eventgame.reducer import Rules
from eventgame.runtime.contests import Contests, settings_of, state_of, summary
from eventgame.runtime.editions import Editions
from eventgame.runtime.log_chunks import LogChunks
from eventgame.runtime.match import LiveMatch
from eventgame.runtime.registry import Registry
from eventgame.runtime.services import Services
from eventgame.store import NotFound
from eventgame.timekeeping import Phase

_DAY_SECONDS = 24 * 3600
_MAX_MILLISECONDS = 7 * _DAY_SECONDS * 1000
_PHASES = {"start": Phase.RUNNING, "resume": Phase.RUNNING, "pause": Phase.PAUSED, "end": Phase.OVER}
_SHARED_SETTINGS = ("hints", "hint_cost", "team_size", "cooldown_after", "cooldown_seconds")
_ON_THE_PROJECTOR = ("rank", "team", "players", "outcome", "seconds", "steps", "of_steps")


def _bad(message: str) -> ProtocolError:
    return ProtocolError(Code.BAD_COMMAND, message)


class Hosting:
    def __init__(
        self, services: Services, matches: Registry, contests: Contests, editions: Editions, offers: Mapping[str, Offer]
    ) -> None:
        self._services, self._matches, self._contests = services, matches, contests
        self._editions, self._offers = editions, offers

    async def new_contest(self, request: NewContest) -> Data:
        """Returns the `console` message. Raises `ProtocolError`."""
        own = self._services.host_key
        if not own or not hmac.compare_digest(own.encode(), request.host_key.encode()):
            why = (
                "That is not this server's host key."
                if own
                else "This server has no --host-key, so it opens no contests."
            )
            raise ProtocolError(Code.BAD_TOKEN, why)
        return await self.act(HostAction(await self.open(request), "view"))

    async def open(self, request: NewContest, after_key: str | None = None) -> str:
        """Open a contest for someone who is known to be a host, and return its key."""
        if (offer := self._offers.get(request.game)) is None:
            advice = suggest(request.game, self._offers) or f" The games are: {', '.join(self._offers)}."
            raise ProtocolError(Code.UNKNOWN_GAME, f'There is no game "{request.game[:64]}".{advice}')
        self._check_settings(request)
        if request.options and offer.rules is not None:
            raise ProtocolError(Code.BAD_OPTIONS, f'"{offer.id}" takes no options.')
        try:
            game = await self._editions.for_new_match(offer, request.options or {}, self._services.entropy(SEED_BYTES))
        except BadOptions as error:
            raise ProtocolError(Code.BAD_OPTIONS, str(error)) from None
        if request.cooldown_after:
            slowed = game.game.with_cooldown(game.edition, request.cooldown_after, request.cooldown_seconds)
            game = Rules.of(game.game, slowed)
        settings = rules.Settings(
            code="",
            kind=game.game.kind,
            edition=game.saved,
            options=request.options or {},
            milliseconds=request.milliseconds or game.game.countdown(game.edition).milliseconds,
            **{name: getattr(request, name) for name in _SHARED_SETTINGS},
        )
        return await self._contests.open(settings, after_key)

    def _check_settings(self, request: NewContest) -> None:
        most_players = self._services.limits.max_players
        for what, value, least, most in (
            ("The time, in milliseconds,", request.milliseconds, 1, _MAX_MILLISECONDS),
            ("The number of hints", request.hints, 0, 1_000_000),
            ("The cost of a hint, in seconds,", request.hint_cost, 0, _DAY_SECONDS),
            ("The size of a team", request.team_size, 1, most_players),
            ("The number of guesses before a wait", request.cooldown_after, 0, 1_000_000),
            ("The wait after wrong guesses, in seconds,", request.cooldown_seconds, 1, 3600),
        ):
            if value is not None and not least <= value <= most:
                raise ProtocolError(Code.BAD_OPTIONS, f"{what} must be from {least:,} to {most:,}.")

    async def project(self, key: str) -> Data:
        """The `projector` message. It names no step and no code."""
        async with self._opened_by(key, Opens.PROJECTOR) as contest:
            replays = [match.replay for match in await self._contests.team_matches(contest)]
            now = self._services.now()
            table = results.results(state_of(contest), replays, now)
            rows = [{field: team[field] for field in _ON_THE_PROJECTOR} for team in table["teams"]]
            shown = {"phase": table["phase"], "teams": rows, "origins": list(self._services.origins)}
            return {"type": "projector", **summary(contest, now), **shown}

    async def act(self, request: HostAction) -> Data:
        """Do what the host asks, and return the `console` message. A `ProtocolError` means that nothing was done."""
        async with self._opened_by(request.key, Opens.HOST) as contest:
            if request.action == "delete":
                return await self._delete(contest)
            more = await self._do(contest, request)
            return await self._console(contest, request) | more

    @contextlib.asynccontextmanager
    async def _opened_by(self, key: str, way: Opens) -> AsyncIterator[LiveMatch]:
        refusal = ProtocolError(Code.BAD_TOKEN, "That key opens no contest on this server.")
        async with self._matches.opened_by(key, [way], refusal) as (contest, _, _):
            yield contest

    async def _do(self, contest: LiveMatch, request: HostAction) -> Data:
        """Returns what the action adds to the answer."""
        state, text = state_of(contest), " ".join((request.text or "").split())
        number = None if request.team is None else self._number(contest, request.team)
        match request.action:
            case "view" | "results":
                pass
            case "start" if state.clock.phase is Phase.PAUSED:
                raise _bad("The contest has started already, and is paused. Resume it.")
            case "resume" if state.clock.phase is Phase.WAITING:
                raise _bad("The contest has not started.")
            case "start" | "resume" | "pause" | "end":
                await contest.give(rules.SetPhase(_PHASES[request.action]))
            case "extend":
                if not 0 < (request.milliseconds or 0) <= _MAX_MILLISECONDS:
                    raise _bad("The time to add must be more than nothing, and at most a week.")
                await contest.give(rules.Extend(request.milliseconds or 0, number))
            case "say":
                if not text:
                    raise _bad("A message must not be empty.")
                await contest.give(rules.Say(text, number))
            case "rename" if number is not None:
                await contest.give(rules.Rename(number, self._services.limits.checked_name(text) or ""))
            case "again":
                await self._run_again(contest, request.key)
            case "report":
                return {"report": await self._report(contest)}
            case "hint" | "admit" | "seat" | "remove" | "move" if number is not None:
                async with self._contests.team_match(contest, number) as team:
                    return await self._do_in_team(contest, team, request, text)
            case "rename" | "hint" | "admit" | "seat" | "remove" | "move":
                raise _bad(f'"{request.action}" needs a team.')
            case _:
                raise _bad(f'There is no action "{request.action[:40]}".')
        return {}

    def _number(self, contest: LiveMatch, name: str) -> int:
        state = state_of(contest)
        if (number := state.numbers.get(rules.name_key(name))) is None:
            advice = suggest(name, (team.name.lower() for team in state.teams[:200]))
            raise _bad(f'There is no team "{name[:64]}".{advice}')
        return number

    async def _do_in_team(self, contest: LiveMatch, team: LiveMatch, request: HostAction, text: str) -> Data:
        replay = team.replay
        if request.action == "hint":
            offered = replay.rules.game.situation(replay.rules.edition, replay.state).hints
            if (hint := next((each for each in offered if request.text in (None, each.puzzle)), None)) is None:
                raise _bad("That team has no hint on offer for that puzzle.")
            await team.give(hint.command)
            return {}
        if request.action == "admit":
            return {"token": await self._contests.seat_in(team, self._services.limits.checked_name(text))}
        if (player := request.player) is None or player not in replay.seated():
            raise _bad("That team has no such player.")
        if request.action == "seat":
            token = tokens.new_token(team.id, self._services.entropy)
            await team.reseat(player, tokens.starter_keys(token))
            return {"token": token}
        if request.action == "remove":
            await team.reseat(player, ())
            return {}
        async with self._contests.team_match(contest, self._number(contest, text)) as other:
            if other is team:
                raise _bad("The player is in that team already.")
            seat = team.core.seat_keys(player)
            if not any(key.digest in other.core.keys for key in seat):  # or else a crash came between these two steps
                await other.join(replay.players[player].name, seat)
            await team.reseat(player, (), moved_to=other.id)
        return {}

    async def _console(self, contest: LiveMatch, request: HostAction) -> Data:
        matches, state = await self._contests.team_matches(contest), state_of(contest)
        now, seed = self._services.now(), contest.replay.header.seed
        table = results.results(state, [match.replay for match in matches], now)
        if request.action == "results":
            return {"type": "console", **table, "csv": results.as_csv(table["teams"])}
        by_name = {match.replay.team.name: match for match in matches if match.replay.team}
        for row in table["teams"]:
            match = by_name[row["team"]]
            row |= results.for_console(match.replay, match.present(), now)
            row["watch"] = teams.watch_token(seed, row["number"])
        settings = settings_of(contest)
        return {
            "type": "console",
            **summary(contest, now),
            **table,
            "is_ended": contest.replay.finished,
            "origins": list(self._services.origins),
            "key": request.key,
            "projector": tokens.derive(request.key, Opens.PROJECTOR),
            "next_key": state.following and tokens.following_key(request.key, state.following),
            "settings": {name: getattr(settings, name) for name in ("milliseconds", *_SHARED_SETTINGS)},
        }

    async def _run_again(self, contest: LiveMatch, key: str) -> None:
        """The next class gets the game as it is served now, and a new case of a generated one."""
        if state_of(contest).following is None:
            settings = settings_of(contest)
            same = {name: getattr(settings, name) for name in ("milliseconds", "options", *_SHARED_SETTINGS)}
            next_key = await self.open(NewContest("", settings.edition.game, **same), key)
            await contest.give(rules.Follow(str(tokens.match_of(next_key))))

    async def _report(self, contest: LiveMatch) -> str:
        logs = {}
        for match in await self._contests.team_matches(contest):
            assert match.replay.team is not None
            chunks = [b"".join(frames) async for frames in LogChunks(self._services, match.id, 0)]
            logs[match.replay.team.name] = b"".join(chunks)
        return str(await self._services.run_in_worker(_report_page, logs, self._services.now()))

    async def _delete(self, contest: LiveMatch) -> Data:
        """It is ended first and deleted last, so that whatever a crash leaves can be deleted with the same key."""
        if not contest.replay.finished:
            await contest.give(rules.SetPhase(Phase.OVER))
        seed, count = contest.replay.header.seed, len(state_of(contest).teams)
        for match_id in (*(teams.match_id(seed, number) for number in range(1, count + 1)), contest.id):
            with contextlib.suppress(NotFound):
                await self._matches.delete(match_id)
        return {"type": "console", "deleted": count}


def _report_page(logs: Mapping[str, bytes], now: int) -> str:
    # By name, since the report lies above the server and only a worker needs it.
    return str(pkgutil.resolve_name("eventgame.report.contest:report_page")(logs, now))
