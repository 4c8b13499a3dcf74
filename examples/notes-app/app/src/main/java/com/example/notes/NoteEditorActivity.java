package com.example.notes;

import android.os.Bundle;
import android.widget.EditText;
import androidx.appcompat.app.AppCompatActivity;
import butterknife.BindView;
import butterknife.ButterKnife;
import butterknife.OnClick;

public class NoteEditorActivity extends AppCompatActivity {
    @BindView(R.id.et1)
    EditText title;

    @BindView(R.id.et2)
    EditText text;

    private Note note;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.activity_note_editor);
        ButterKnife.bind(this);
        note = NoteStore.find(getIntent().getIntExtra(Note.ID, 0));
        title.setText(note.getTitle());
        text.setText(note.getText());
    }

    @OnClick(R.id.done)
    void saveNote() {
        note.setTitle(title.getText().toString());
        note.setText(text.getText().toString());
        NoteStore.save(note);
        finish();
    }
}
