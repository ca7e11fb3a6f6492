package dev.nifimapping.processors;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.nifimapping.flow.SharedProperties;
import dev.nifimapping.flow.source.CursorProperties;
import dev.nifimapping.flow.source.HardDeletes;
import dev.nifimapping.flow.source.IdlePoll;
import dev.nifimapping.flow.source.IncrementalReading;
import dev.nifimapping.flow.source.PollMemory;
import dev.nifimapping.flow.source.Reading;
import dev.nifimapping.flow.source.Source;
import dev.nifimapping.flow.source.SourceProcessor;
import dev.nifimapping.run.Run;
import dev.nifimapping.service.Validation;
import dev.nifimapping.variable.Declarations;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;

@Tags({"mapping", "incremental", "watermark", "cursor", "backfill", "delete", "sql", "database"})
@CapabilityDescription("Reads the rows that changed since the last successful run, in cursor order. The watermark moves"
        + " only when CompleteRun has seen every batch. Late commits, ties, NULL cursors and future dates all arrive."
        + " It polls on its schedule, or runs once for each FlowFile if it has an incoming connection.")
@UseCase(
        description = "Keep a copy of a table up to date.",
        configuration = "Set Table Name, and set Cursor Column to a column such as updated_at. Connect success through"
                + " UpdateStrategy, with the expression DD_UPDATE, to DataDrivenTarget and then CompleteRun. If rows are"
                + " deleted from the source, also set Detect Deletes In to the target table.")
@SeeAlso({UpdateStrategy.class, DataDrivenTarget.class, CompleteRun.class})
public final class IncrementalExtract extends SourceProcessor {
    private static final List<PropertyDescriptor> PROPERTIES = around(ImmutableList.<PropertyDescriptor>builder()
            .add(CursorProperties.CURSOR_COLUMN, CursorProperties.START_VALUE, CursorProperties.WATERMARK_VARIABLE)
            .add(SharedProperties.SOURCE_FILTER, COLUMNS, SQL_QUERY, CursorProperties.VOLATILE_COLUMNS)
            .add(CursorProperties.LAG, CursorProperties.OVERLAP, CursorProperties.TIME_ZONE)
            .add(CursorProperties.ROWS_PER_RUN, CursorProperties.BACKFILL_FROM, CursorProperties.BACKFILL_UNTIL)
            .addAll(HardDeletes.PROPERTIES)
            .build());

    private final PollMemory memory = new PollMemory(this::getIdentifier, this::getLogger, this::isScheduled);

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return PROPERTIES;
    }

    @Override
    protected List<ValidationResult> validate(ValidationContext context, Declarations declarations) {
        List<ValidationResult> results = new ArrayList<>(super.validate(context, declarations));
        results.addAll(validateSql(
                context,
                declarations,
                CursorProperties.CURSOR_COLUMN,
                CursorProperties.START_VALUE,
                CursorProperties.BACKFILL_FROM,
                CursorProperties.BACKFILL_UNTIL,
                HardDeletes.TABLE,
                HardDeletes.CONNECTION_NAME,
                HardDeletes.FILTER));
        results.add(Validation.of(
                CursorProperties.WATERMARK_VARIABLE.getName(),
                () -> CursorProperties.watermarkVariable(context, declarations)));
        results.add(
                Validation.of(
                        HardDeletes.TABLE.getName(),
                        () -> checkArgument(
                                !(context.getProperty(SQL_QUERY).isSet()
                                        && context.getProperty(HardDeletes.TABLE)
                                                .isSet()),
                                "a row that an SQL Query leaves out need not be deleted; name a table or a view as the source")));
        return results;
    }

    @OnScheduled
    public void forgetPolls() {
        memory.clear();
    }

    @Override
    protected boolean findsNothing(Source source, Run run) throws SQLException {
        return new IdlePoll(source, memory).findsNothing(run);
    }

    @Override
    protected Reading prepare(Source source) throws SQLException {
        return new IncrementalReading(source, memory);
    }
}
