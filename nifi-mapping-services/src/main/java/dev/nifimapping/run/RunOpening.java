package dev.nifimapping.run;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.value.Kind;
import dev.nifimapping.value.ValueType;
import dev.nifimapping.variable.Assignments;
import dev.nifimapping.variable.Declaration;
import dev.nifimapping.variable.Declarations;
import dev.nifimapping.variable.StartValue;
import dev.nifimapping.variable.StartValue.Origin;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Opens the next run of an instance that is not busy. */
record RunOpening(String instance, InstanceState state, Declarations declarations, Secrets secrets, Instant now) {
    Run open(Assignments assignments, ZonedDateTime sessionStart, SourceOnNode source, Roster roster) {
        checkArgument(
                assignments.basis().orElse(state.endedRuns()) == state.endedRuns(),
                "SetVariables read saved values for this trigger, and another run has ended since. Send the trigger"
                        + " through SetVariables again");
        Run run = next(sessionStart, startValues(assignments), state.history().roundOf(source.stepId(), roster));
        state.put(OpenRun.of(secrets.hide(run), Set.of(source)));
        run.startValues().forEach((name, start) -> {
            if (start.origin().isGivenToRun()
                    && declarations.find(name).filter(Declaration::isVariable).isPresent()) {
                state.stage(name, start.text());
            }
        });
        return run;
    }

    /** Fails it at once. It has loaded nothing, so it is part of no round. */
    void refuse(String reason) {
        History history = state.history();
        Run run = next(now.atZone(ZoneOffset.UTC), Map.of(), new Round("", "", Set.of()));
        new RunEnding(state, OpenRun.of(run, Set.of()), now).fail(secrets.redact(reason));
        state.put(new History(history.unfinished(), false));
    }

    private Run next(ZonedDateTime sessionStart, Map<String, StartValue> values, Round round) {
        return new Run(
                new RunId(instance, UUID.randomUUID().toString()),
                state.endedRuns() + 1,
                now,
                sessionStart,
                values,
                round);
    }

    private Map<String, StartValue> startValues(Assignments assignments) {
        Map<String, StartValue> values = assignments.startValues(declarations, state.saved());
        for (String name : state.saved().setByOperator()) {
            if (Watermarks.isOwn(name)) {
                Optional<String> text = state.saved().saved(name);
                values.put(
                        name,
                        StartValue.of(
                                ValueType.of(Kind.STRING),
                                text.orElse(""),
                                text.isPresent() ? Origin.OPERATOR : Origin.REWOUND));
            }
        }
        return values;
    }
}
