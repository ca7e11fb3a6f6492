package dev.nifimapping.system.browser;

import dev.nifimapping.system.database.Programs;
import dev.nifimapping.system.junit.Skipping;
import dev.nifimapping.system.server.Checkout;
import dev.nifimapping.system.server.Wait;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Headless Chromium. Each action waits until its element is there and takes it. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    static final class IfInstalled implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return Skipping.unless(
                    Programs.find("chromium").isPresent()
                            && Programs.find("chromedriver").isPresent(),
                    "Chromium");
        }
    }

    Browser() {
        var options = new ChromeOptions()
                .setBinary(Programs.require("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1600,1200",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(Programs.require("chromedriver")))
                        .build(),
                options);
    }

    /** The innermost elements that show exactly this text. */
    static By text(String text) {
        return By.xpath("//*[text()[normalize-space()='" + text + "']]");
    }

    void open(URI address) {
        driver.get(address.toString());
    }

    void refresh() {
        driver.navigate().refresh();
    }

    void click(By element) {
        on(element, WebElement::click);
    }

    void rightClick(By element) {
        on(element, found -> new Actions(driver).contextClick(found).perform());
    }

    void hover(By element) {
        on(
                element,
                found -> new Actions(driver)
                        .moveToLocation(0, 0)
                        .moveToElement(found)
                        .perform());
    }

    void drag(By element, int right, int down) {
        on(
                element,
                found -> new Actions(driver)
                        .clickAndHold(found)
                        .moveByOffset(10, 10)
                        .moveByOffset(right, down)
                        .release()
                        .perform());
    }

    void pressEscape() {
        new Actions(driver).sendKeys(Keys.ESCAPE).perform();
    }

    /** Types into whatever has the focus once the element is clicked. */
    void type(By element, CharSequence... keys) {
        click(element);
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Repeats a gesture until the page shows the text. The canvas ignores one that comes while it is being drawn. */
    void repeatUntil(String text, Runnable gesture) {
        Wait.until(
                text,
                () -> {
                    gesture.run();
                    return Wait.briefly(() -> pageText().contains(text));
                },
                this::diagnosis);
    }

    /** Waits until the page shows all of these. */
    void awaitText(String... texts) {
        Wait.until(
                List.of(texts).toString(),
                () -> List.of(texts).stream().allMatch(pageText()::contains),
                this::diagnosis);
    }

    /** Saves a picture of the page beside the logs. */
    Path screenshot(String name) {
        try {
            return Files.write(
                    Files.createDirectories(Checkout.LOGS).resolve(name + ".png"),
                    driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    String pageText() {
        return driver.findElement(By.tagName("body")).getText();
    }

    private void on(By element, Consumer<WebElement> action) {
        var refusal = new AtomicReference<WebDriverException>();
        Wait.until(
                element.toString(),
                () -> {
                    try {
                        var shown = driver.findElements(element).stream()
                                .filter(WebElement::isDisplayed)
                                .findFirst();
                        shown.ifPresent(action);
                        return shown.isPresent();
                    } catch (WebDriverException stillMoving) {
                        refusal.set(stillMoving);
                        return false;
                    }
                },
                () -> diagnosis() + "\nLast refusal: " + refusal.get());
    }

    private String diagnosis() {
        return "See " + screenshot("browser-failure");
    }
}
