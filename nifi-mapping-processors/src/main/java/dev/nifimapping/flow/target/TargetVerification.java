package dev.nifimapping.flow.target;

import dev.nifimapping.flow.Checks;
import dev.nifimapping.flow.MappingProcessor;
import dev.nifimapping.flow.RunValues;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.language.Context;
import dev.nifimapping.load.Rights;
import dev.nifimapping.load.Target;
import dev.nifimapping.run.Batch.Content;
import dev.nifimapping.sql.Database;
import dev.nifimapping.sql.TableName;
import dev.nifimapping.variable.CurrentValues;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.processor.ProcessContext;

/** Prepares a target as the next run would. It creates the recovery table, and writes no row. */
final class TargetVerification {
    private TargetVerification() {}

    static List<ConfigVerificationResult> of(
            TargetProcessor processor, ProcessContext context, Map<String, String> attributes) {
        Checks checks = new Checks();
        checks.run("Table", () -> {
            RunValues values = RunValues.ofNextRun(context, attributes);
            try (Database database = values.pool(context).borrow()) {
                return check(processor, context, values, database, checks);
            }
        });
        // That line ends last, and the others build on it.
        return checks.results().reversed();
    }

    private static String check(
            TargetProcessor processor, ProcessContext context, RunValues values, Database database, Checks checks)
            throws SQLException {
        TableName table = SharedProperties.table(context, database, values.template());
        StringJoiner notices = new StringJoiner("; ", ". In a run, ", "").setEmptyValue("");
        Target target = processor.prepare(new TargetSetup(
                context,
                database,
                table,
                values,
                Content.ROWS,
                LocalDateTime.now(ZoneId.systemDefault()),
                Instant.now(),
                notices::add));
        Context evaluation = values.context(new CurrentValues(values.startValues()));
        checks.runOnFields(
                MappingProcessor.mapping(context).roster().layouts(),
                processor.step(context),
                fields -> target.plan(database, fields, evaluation).columns().toString());
        Rights rights = target.rights();
        if (rights.canBeTried(database)) {
            checks.run("Rights", () -> rights.verify(database));
        } else {
            checks.skip("Rights", "They cannot be tried on this table without changing it");
        }
        checks.run("Recovery Table", () -> {
            TableName recovery = TargetProcessor.recoveryTable(context, database, table);
            return recovery == null
                    ? "There is none, so the table needs a unique key or Truncate Table"
                    : recovery + " is there";
        });
        return target.description() + notices;
    }
}
