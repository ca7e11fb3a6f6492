package dev.nifimapping.system.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.nifi.NiFi;
import dev.nifimapping.system.nifi.NiFiOptions;
import dev.nifimapping.system.nifi.Tripwire;
import dev.nifimapping.system.nifi.Tripwire.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A {@code kill -9} in each window between the database's commit, the state write and the session's commit. */
class CrashIT {
    private static final Tripwire TRIPWIRE = new Tripwire();
    private static NiFi nifi;

    private ProcessGroup group;

    @BeforeAll
    static void launch() {
        nifi = NiFi.launch(TRIPWIRE.laidIn(NiFiOptions.quickToStart().withoutStockProcessors()));
    }

    @AfterAll
    static void close() {
        nifi.close();
    }

    @BeforeEach
    void addGroup() {
        group = nifi.root().addGroup("flow");
    }

    @AfterEach
    void stopGroup() {
        group.stop();
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void halfWayThroughAReadWhoseFirstRowsThenChange(Database database) throws SQLException {
        LogFlow keyed = new LogFlow(group.addGroup("keyed"), database, "keyed", Map.of());
        LogFlow keyless = new LogFlow(group.addGroup("keyless"), database, "keyless", Map.of());
        database.execute("ALTER TABLE keyed ADD PRIMARY KEY (id)");
        List<IntSupplier> writers = List.of(keyed.addUnlistedWriter(), keyless.addUnlistedWriter());
        try (Gate gate = new Gate(database)) {
            for (LogFlow log : List.of(keyed, keyless)) {
                gate.holdRead(log.source);
                log.source.connect("success", log.target);
                log.group.enableServices();
                List.of(log.target, log.complete, log.source).forEach(Processor::start);
            }
            gate.awaitWaiting(2);
            group.await("the first batch", () -> keyed.loaded("keyed").size() == 10);
            group.await("the other target's turn", () -> keyless.target.tasks().nanos() > 0);
            assertThat(keyless.loaded("keyless")).isEmpty();
            nifi.awaitFlowSaved();
            nifi.kill();
        }
        database.execute("DELETE FROM keyed_source WHERE id = 3", "DELETE FROM keyless_source WHERE id = 3");
        nifi.start();

        keyless.assertLoadedExactly();
        assertThat(keyed.firstFailure()).contains("interrupted");
        assertThat(keyed.succeeded.take().attributes())
                .containsEntry("mapping.rows.read", "40")
                .containsEntry("mapping.rows.inserted", "40")
                .containsEntry("mapping.rows.errors", "0");
        assertThat(keyed.loaded("keyed")).containsExactlyInAnyOrderElementsOf(keyless.loaded("keyless"));
        assertThat(writers).map(IntSupplier::getAsInt).containsOnly(LogFlow.ROWS);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void afterTheSourcesSessionAndBeforeItsStateWrite(Database database) {
        crash(database, "IncrementalExtract", Write.SESSION, Write.STATE);
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void afterTheDatabasesCommitAndBeforeTheTargetsSession(Database database) {
        assertOneSuccess(crash(database, "DataDrivenTarget", Write.SESSION));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void afterTheValuesAreSavedAndBeforeTheReceiptsSession(Database database) {
        assertOneSuccess(crash(database, "CompleteRun", Write.SESSION));
        assertThat(group.bulletins()).noneMatch(bulletin -> bulletin.contains("after its run had succeeded"));
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void afterTheSummarysSessionAndBeforeItsStateWrite(Database database) {
        LogFlow log = crash(database, "CompleteRun", Write.STATE, Write.SESSION, Write.STATE);

        assertThat(log.succeeded.await(2))
                .map(summary -> summary.attribute("mapping.run.number"))
                .containsOnly("1");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void stateThatIsDamagedOrFromANewerReleaseIsNeverAFreshStart(Database database) throws IOException {
        LogFlow damaged = new LogFlow(group.addGroup("damaged"), database, "damaged", Map.of());
        LogFlow newer = new LogFlow(group.addGroup("newer"), database, "newer", Map.of());
        for (LogFlow log : List.of(damaged, newer)) {
            log.start();
            log.assertLoadedExactly();
        }
        nifi.awaitFlowSaved();
        nifi.kill();
        editState(damaged, "{\"unfinished\"", "{{unfinished\"");
        editState(newer, "format\1\0\0011", "format\1\0\0019");
        List.of(damaged, newer).forEach(LogFlow::addRows);

        nifi.start();

        damaged.awaitBulletin("The entry 'history' of the mapping's state is damaged");
        newer.awaitBulletin("The mapping's state has format 9");
        assertThat(damaged.loaded("damaged")).hasSize(LogFlow.ROWS);
        assertThat(newer.loaded("newer")).hasSize(LogFlow.ROWS);
    }

    /** The run has one batch, so its first receipt is its last. */
    private LogFlow crash(Database database, String processorType, Write... writes) {
        LogFlow log = new LogFlow(group, database);
        log.source.set(Map.of("Rows Per Batch", "100"));
        log.source.connect("success", log.target);
        group.enableServices();
        // The steps before have finished, so the victim's writes come in one order only.
        Stream.of(log.source, log.target)
                .takeWhile(step -> !step.name().equals(processorType))
                .forEach(Processor::runOnce);
        nifi.awaitFlowSaved();

        TRIPWIRE.kill(nifi, processorType, List.of(writes), group.processor(processorType)::start);
        nifi.start();

        group.start();
        log.assertLoadedExactly();
        return log;
    }

    private static void assertOneSuccess(LogFlow log) {
        assertThat(log.succeeded.take().attribute("mapping.rows.inserted")).isEqualTo("50");
        assertThat(log.failed.size()).isZero();
    }

    /** Changes the service's own records in NiFi's journal of state. The replacement is as long as the text. */
    private static void editState(LogFlow log, String text, String replacement) throws IOException {
        String recordStart = "\0\6UPDATE";
        for (Path file : MoreFiles.fileTraverser().breadthFirst(nifi.home().resolve("state"))) {
            if (Files.isRegularFile(file)) {
                // Each record begins just after the id of its component.
                String[] records = Files.readString(file, ISO_8859_1).split(recordStart, -1);
                for (int index = 1; index < records.length; index++) {
                    if (records[index - 1].endsWith(log.flow.mapping.id())) {
                        records[index] = records[index].replace(text, replacement);
                    }
                }
                Files.writeString(file, String.join(recordStart, records), ISO_8859_1);
            }
        }
    }
}
