package dev.nifimapping.extract;

import dev.nifimapping.extract.Position.Group;
import dev.nifimapping.run.Batch;
import dev.nifimapping.run.Json;
import dev.nifimapping.run.RunId;
import dev.nifimapping.run.Runs;
import dev.nifimapping.run.StateException;
import dev.nifimapping.run.Watermarks;
import dev.nifimapping.variable.StartValue.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source's saved position in one run: where to start from, and what to save if the run succeeds. */
public final class Bookmark {
    private final Runs runs;
    private final WatermarkVariable variable;
    private final Position start;
    private boolean rewound;

    /** A checkpoint, with the watermark that its first run started from. */
    private record Mark(@Nullable String from, Position position) {}

    /** The first position is where to start if nothing else says. */
    public Bookmark(Runs runs, String instance, WatermarkVariable variable, Position first) {
        this.runs = runs;
        this.variable = variable;
        String source = first.source();
        Position saved = saved(instance);
        boolean assigned = variable.origin().overridesSaved();
        if (saved != null && !saved.source().equals(source) && !assigned) {
            throw new IllegalArgumentException("The saved watermark belongs to " + saved.source() + ", not to " + source
                    + ". It stands at " + saved.watermark() + ". Set it with SetVariables to where this source is to go"
                    + " on, or reset it. To serve several sources from one flow, set Instance Name");
        }
        if (saved == null || (assigned && !variable.cursor().suits(saved.watermark()))) {
            start = variable.watermark() == null ? first : Position.start(source, variable.watermark());
        } else {
            start = assigned ? moved(saved.withSource(source)) : unmoved(saved);
        }
    }

    private @Nullable Position saved(String instance) {
        String key = Watermarks.positionOf(variable.name());
        try {
            return runs.saved(instance, key)
                    .map(json -> Json.read(json, Position.class))
                    .orElse(null);
        } catch (IllegalArgumentException e) {
            throw new StateException("The entry '" + key + "' of the mapping's state is damaged", e);
        }
    }

    private Position unmoved(Position saved) {
        if (variable.origin() == Origin.SAVED && variable.compare(saved.watermark()) != 0) {
            throw new IllegalArgumentException("Something other than this source has changed " + variable.name()
                    + ", so rows could be missed. Remove the function that sets it, then"
                    + " assign it once with SetVariables; the source left it at " + saved.watermark());
        }
        return saved;
    }

    private Position moved(Position saved) {
        int direction = variable.compare(saved.watermark());
        rewound = direction < 0;
        if (direction <= 0) {
            return rewound ? Position.start(saved.source(), variable.watermark()) : saved;
        }
        Map<Group, SentRows> sent = new HashMap<>(saved.sent());
        sent.remove(Group.TIED);
        return new Position(
                saved.source(),
                NextPosition.text(variable.watermark()),
                null,
                saved.aheadFrom(),
                saved.doubtfulUntil(),
                saved.likeness(),
                sent);
    }

    public Position start() {
        return start;
    }

    /** Where the run is to begin: at the checkpoint of the failed run before it, or else at the start. */
    public Position resume(RunId run, boolean wanted) {
        return runs.checkpoints()
                .resume(run, mark -> wanted && suits(Json.read(mark, Mark.class)))
                .map(mark -> Json.read(mark, Mark.class).position.withDoubtUntil(start.doubtfulUntil()))
                .orElse(start);
    }

    private boolean suits(Mark mark) {
        return Objects.equals(mark.from, start.watermark())
                && mark.position.source().equals(start.source());
    }

    /** The text from which {@link #resume} gives this position. */
    public String mark(Position checkpoint) {
        return Json.write(new Mark(start.watermark(), checkpoint));
    }

    /** Whether the run was told to start before rows that have been loaded. */
    public boolean isRewound() {
        return rewound;
    }

    /** How a target is to take the rows that follow the start. */
    public Batch.Content content() {
        if (rewound) {
            return Batch.Content.REPEATED_CHANGES;
        }
        return start.doubtfulUntil() == null ? Batch.Content.CHANGES : Batch.Content.RETRIED_CHANGES;
    }

    /** What to save if the run succeeds. The age is for an operator to read. */
    public Map<String, String> entries(Position position, Optional<String> age) {
        Map<String, String> entries =
                new HashMap<>(Map.of(Watermarks.positionOf(variable.name()), Json.write(position)));
        if (position.watermark() != null) {
            entries.put(variable.name(), variable.text(position.watermark()));
        }
        age.ifPresent(text -> entries.put(Watermarks.ageOf(variable.name()), text));
        return entries;
    }
}
