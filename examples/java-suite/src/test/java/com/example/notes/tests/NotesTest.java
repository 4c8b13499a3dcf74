package com.example.notes.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.appium.java_client.AppiumBy;
import org.junit.jupiter.api.Test;

class NotesTest extends SignedInTest {
    @Test
    void case1() {
        tap("fab");
        new EditorPage(driver).submit("Groceries");
        driver.findElements(AppiumBy.id("title")).get(0).click();
        tap("btn1");
        new EditorPage(driver).submit("Shopping");
        assertEquals("Shopping", driver.findElement(AppiumBy.id("title")).getText());
    }

    /** The same id, btn1, is another button on this screen. */
    @Test
    void case2() {
        tap("fab");
        new EditorPage(driver).submit("Groceries");
        driver.findElement(AppiumBy.accessibilityId("More options")).click();
        driver.findElement(AppiumBy.xpath("//android.widget.TextView[@text='Settings']")).click();
        tap("btn1");
        driver.navigate().back();
        assertTrue(driver.findElement(AppiumBy.id("empty")).isDisplayed());
    }
}
