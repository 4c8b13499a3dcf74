package com.example.notes;

import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.TextView;
import androidx.appcompat.app.AlertDialog;
import androidx.appcompat.app.AppCompatActivity;

public class NoteActivity extends AppCompatActivity implements View.OnClickListener {
    private Note note;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.activity_note);
        note = NoteStore.find(getIntent().getIntExtra(Note.ID, 0));
        findViewById(R.id.btn1).setOnClickListener(this);
        findViewById(R.id.btn2).setOnClickListener(this);
    }

    @Override
    protected void onResume() {
        super.onResume();
        ((TextView) findViewById(R.id.title)).setText(note.getTitle());
        ((TextView) findViewById(R.id.body)).setText(note.getText());
    }

    @Override
    public void onClick(View view) {
        if (view.getId() == R.id.btn1) {
            Intent editor = new Intent(this, NoteEditorActivity.class);
            editor.putExtra(Note.ID, note.getId());
            startActivity(editor);
        } else if (view.getId() == R.id.btn2) {
            askToDelete();
        }
    }

    private void askToDelete() {
        new AlertDialog.Builder(this)
                .setMessage(R.string.delete_question)
                .setPositiveButton(android.R.string.ok, (dialog, which) -> {
                    NoteStore.delete(note);
                    finish();
                })
                .setNegativeButton(android.R.string.cancel, null)
                .show();
    }
}
