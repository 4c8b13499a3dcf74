package com.example.notes;

import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.EditText;
import androidx.appcompat.app.AppCompatActivity;

public class SignInActivity extends AppCompatActivity {
    private static final int SHORTEST_PASSWORD = 8;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.activity_sign_in);
    }

    /** Named by android:onClick in the layout. */
    public void signIn(View button) {
        EditText password = findViewById(R.id.et2);
        if (password.length() < SHORTEST_PASSWORD) {
            password.setError(getString(R.string.password_too_short));
            return;
        }
        startActivity(new Intent(this, NoteListActivity.class));
        finish();
    }
}
