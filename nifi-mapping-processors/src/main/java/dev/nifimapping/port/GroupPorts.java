package dev.nifimapping.port;

import static com.google.common.base.Preconditions.checkArgument;

import dev.nifimapping.language.Context;
import dev.nifimapping.language.Feature;
import dev.nifimapping.language.Scope;
import dev.nifimapping.row.Row;
import dev.nifimapping.row.RowOperation;
import dev.nifimapping.row.RowSchema;
import dev.nifimapping.spill.Space;
import dev.nifimapping.transform.Outputs;
import dev.nifimapping.transform.Pass;
import dev.nifimapping.transform.Transformer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes ports over the groups of a whole run. */
public final class GroupPorts implements Transformer {
    private final PortList list;
    private final List<String> groupBy;
    private final Scope scope;
    private final Space space;

    private @Nullable Gathering gathering;

    /** How far attempts at the uncommitted batch have come. A retry brings the same rows, and must not add them again. */
    private long gathered;

    private record Gathering(GroupPlan plan, Groups groups) {}

    /** Throws a MistakeException for what can be known to be wrong without the fields. */
    public GroupPorts(PortList list, List<String> groupBy, Scope scope, Space space) {
        this.list = list;
        this.groupBy = groupBy;
        this.scope = new Scope(
                scope.declarations(),
                Set.of(Feature.FIELDS, Feature.AGGREGATE_FUNCTIONS),
                scope.highPrecision(),
                scope.dateFormat(),
                scope.lookups(),
                scope.runZone());
        this.space = space;
        checkArgument(
                list.of(Port.Role.OUTPUT).size() == list.ports().size()
                        && list.renames().isEmpty()
                        && list.drops().isEmpty(),
                "an aggregator has only output ports; put the other statements in a MappingExpression before or after it");
        checkArgument(!list.ports().isEmpty() || !groupBy.isEmpty(), "write an output port, or set Group By");
        list.check(this.scope);
    }

    @Override
    public Optional<String> memory() {
        return Optional.of("the groups");
    }

    @Override
    public Pass beginWithoutFields(Context context) {
        return gathering == null
                ? Transformer.super.beginWithoutFields(context)
                : begin(gathering.plan.input(), context);
    }

    @Override
    public Pass begin(RowSchema input, Context context) {
        if (gathering == null) {
            GroupPlan plan = new GroupPlan(list.ports(), groupBy, scope, input);
            gathering = new Gathering(plan, new Groups(plan, space));
        }
        checkArgument(
                input.equals(gathering.plan.input()),
                "The batches of this run differ in their fields or types; give the Record Reader a fixed schema");
        return new Attempt(gathering.plan, gathering.groups, context);
    }

    private final class Attempt implements Pass {
        private final GroupPlan plan;
        private final Groups groups;
        private final Context context;
        private long position;

        Attempt(GroupPlan plan, Groups groups, Context context) {
            this.plan = plan;
            this.groups = groups;
            this.context = context;
        }

        @Override
        public RowSchema schema() {
            return plan.output();
        }

        @Override
        public void accept(Row row, Outputs outputs) throws IOException {
            position++;
            if (context.operation() == RowOperation.REJECT) {
                outputs.drop();
            } else if (position > gathered) {
                groups.add(row, context);
                gathered = position;
            } else {
                plan.inputs(row, context); // A row in error is reported again.
            }
        }

        @Override
        public void endRun(Outputs outputs) throws IOException {
            plan.emit(groups.sorted(context), context, outputs);
        }

        @Override
        public void committed() {
            gathered = 0;
        }
    }

    @Override
    public void close() throws IOException {
        if (gathering != null) {
            gathering.groups.close();
        }
    }
}
