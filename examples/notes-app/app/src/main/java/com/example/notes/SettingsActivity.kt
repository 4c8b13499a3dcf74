package com.example.notes

import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity

class SettingsActivity : AppCompatActivity() {
    override fun onCreate(state: Bundle?) {
        super.onCreate(state)
        setContentView(R.layout.activity_settings)
        supportFragmentManager.beginTransaction().replace(R.id.container, SettingsFragment()).commit()
    }
}
