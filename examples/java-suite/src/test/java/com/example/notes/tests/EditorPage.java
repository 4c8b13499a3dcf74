package com.example.notes.tests;

import io.appium.java_client.android.AndroidDriver;
import io.appium.java_client.pagefactory.AndroidFindBy;
import io.appium.java_client.pagefactory.AppiumFieldDecorator;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.PageFactory;

class EditorPage {
    @AndroidFindBy(id = "et1")
    private WebElement first;

    @AndroidFindBy(id = "done")
    private WebElement done;

    EditorPage(AndroidDriver driver) {
        PageFactory.initElements(new AppiumFieldDecorator(driver), this);
    }

    void submit(String title) {
        first.clear();
        first.sendKeys(title);
        done.click();
    }
}
