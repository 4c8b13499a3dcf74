package com.example.notes.tests;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.android.options.UiAutomator2Options;
import java.net.MalformedURLException;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

abstract class SignedInTest {
    protected AndroidDriver driver;

    @BeforeEach
    void signIn() throws MalformedURLException {
        String server = System.getenv().getOrDefault("APPIUM_URL", "http://127.0.0.1:4723");
        UiAutomator2Options options = new UiAutomator2Options()
                .setAppPackage("com.example.notes")
                .setAppActivity(".SignInActivity");
        driver = new AndroidDriver(URI.create(server).toURL(), options);
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(5));
        driver.findElement(AppiumBy.id("et1")).sendKeys("ada");
        driver.findElement(AppiumBy.id("et2")).sendKeys("correct-horse");
        tap("go");
    }

    @AfterEach
    void quit() {
        driver.quit();
    }

    protected void tap(String id) {
        driver.findElement(AppiumBy.id(id)).click();
    }
}
