package dev.nifimapping.system.browser;

import static dev.nifimapping.system.browser.Browser.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nifimapping.system.database.Database;
import dev.nifimapping.system.database.Engine;
import dev.nifimapping.system.demo.Template;
import dev.nifimapping.system.flow.ProcessGroup;
import dev.nifimapping.system.flow.Processor;
import dev.nifimapping.system.junit.DatabaseTest;
import dev.nifimapping.system.junit.SharedNiFi;
import dev.nifimapping.system.nifi.NiFi;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;

/** What a new user does first, in NiFi's own UI. */
@ExtendWith({Browser.IfInstalled.class, SharedNiFi.class})
class CanvasInBrowserIT {
    private static final By PROCESSOR = By.cssSelector("g.processor text.processor-name");

    @AutoClose
    private final Browser browser = new Browser();

    @Test
    void aNewProcessorIsDocumentedAndNamesAMistakeInItsExpression(NiFi nifi, ProcessGroup group) {
        var mapping = group.addService("StandardMappingVariableService", Map.of("$$Limit", "parameter integer = 5"));
        mapping.enable();
        browser.open(nifi.canvas().resolve("#/process-groups/" + group.id()));

        // A dialog that opens before the page has fetched the types stays empty.
        browser.repeatUntil("AttributesToJSON", () -> {
            browser.pressEscape();
            browser.drag(By.cssSelector("new-canvas-item .icon-processor"), 400, 300);
        });
        browser.type(By.cssSelector("mat-dialog-container input"), "powercenter");
        browser.click(text("UpdateStrategy"));
        browser.screenshot("add-processor");
        browser.click(By.xpath("//button[normalize-space()='Add']"));
        browser.click(PROCESSOR);

        group.processor("UpdateStrategy")
                .set(Map.of(
                        "Mapping Variable Service",
                        mapping.id(),
                        "Update Strategy Expression",
                        "IIF(AMOUNT > $$Limt, DD_REJECT, DD_UPDATE)"));
        assertThat(group.processor("UpdateStrategy").validationErrors()).isNotEmpty();
        browser.refresh();
        browser.repeatUntil(
                "line 1, column 14", () -> browser.hover(By.cssSelector("g.processor text.run-status-icon")));
        browser.awaitText("$$Limit");
        browser.screenshot("validation");

        // The tooltip can stay, and cover what is clicked next.
        browser.refresh();
        browser.repeatUntil("View Documentation", () -> browser.rightClick(PROCESSOR));
        browser.click(text("View Documentation"));
        browser.awaitText("Flags each row for insert, update, delete or reject", "Forward Rejected Rows", "rejected");
        browser.screenshot("documentation");
        browser.awaitText("Delete the rows that were cancelled in the source");
        browser.click(text("Additional Details"));
        browser.awaitText("gives each row its flag");
    }

    @DatabaseTest(Engine.POSTGRESQL)
    void viewStateShowsTheWatermark(NiFi nifi, ProcessGroup parent, Database database) {
        database.execute(
                "CREATE TABLE orders AS SELECT n AS id, TIMESTAMP '2024-01-31 13:45:00' + n * INTERVAL '1 s' AS updated_at"
                        + " FROM generate_series(1, 25000) n",
                "CREATE TABLE warehouse (LIKE orders, PRIMARY KEY (id))");
        var load = new Template(
                parent,
                "incremental-load",
                database,
                Map.of("Source Table", "orders", "Cursor Column", "updated_at", "Target Table", "warehouse"));
        assertThat(load.run().succeeded()).isTrue();
        String page = "#/process-groups/" + load.group().id();

        browser.open(nifi.canvas().resolve(page));
        browser.awaitText("Extract Changes", "Complete Run");
        browser.screenshot("canvas");

        browser.open(nifi.canvas().resolve(page + "/controller-services"));
        browser.click(By.xpath("//tr[contains(., 'Mapping Variables')]//button"));
        browser.click(text("View State"));
        browser.awaitText("$$LastUpdate", "2024-01-31 20:41:40");
        browser.screenshot("view-state");
    }

    @Test
    void aPropertyIsHiddenUntilItApplies(NiFi nifi, ProcessGroup group) {
        Processor target = group.addProcessor("DataDrivenTarget", Map.of("Treat Rows As", "Insert"));
        URI page = nifi.canvas().resolve("#/process-groups/" + group.id() + "/Processor/" + target.id() + "/edit");

        browser.open(page);
        browser.click(text("Properties"));
        browser.awaitText("Treat Rows As", "Truncate Table");
        assertThat(browser.pageText()).doesNotContain("Update Mode", "Allow Deletes");

        target.set(Map.of("Treat Rows As", "Data Driven"));
        browser.refresh();
        browser.click(text("Properties"));
        browser.awaitText("Update Mode", "Allow Deletes");
    }
}
