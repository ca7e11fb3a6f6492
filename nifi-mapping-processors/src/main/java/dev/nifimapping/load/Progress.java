package dev.nifimapping.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nifimapping.run.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * How far one branch has been loaded into a table. It is written in the same transaction as the rows.
 *
 * @param checksum of the last batch's content, to tell that batch from another with its number
 * @param outcome of the last batch, to report again if the batch returns after a crash
 */
record Progress(
        String run,
        String round,
        long batch,
        long checksum,
        Outcome outcome,
        Replay.Saved replay,
        Resumption.Saved resumption,
        Overtaking.Saved overtaking) {
    private static final int LONGEST_JSON = 1 << 20;

    /** JSON, or gzip in Base64 if that is long, as the errors of a batch can outgrow what a server takes at once. */
    String stored() {
        String json = Json.write(this);
        if (json.length() <= LONGEST_JSON) {
            return json;
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(json.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    static Progress of(String stored) {
        return Json.read(stored.startsWith("{") ? stored : unpacked(stored), Progress.class);
    }

    private static String unpacked(String stored) {
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(stored)))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new IllegalArgumentException("A row of the Recovery Table is damaged: " + e.getMessage(), e);
        }
    }

    Progress withNothingToSkip() {
        return new Progress(run, round, batch, checksum, outcome, replay, Resumption.Saved.NONE, overtaking);
    }
}
