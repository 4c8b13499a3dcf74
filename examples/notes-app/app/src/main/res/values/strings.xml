<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="app_name">Notes</string>
    <string name="username">Username</string>
    <string name="password">Password</string>
    <string name="sign_in">Sign in</string>
    <string name="sign_out">Sign out</string>
    <string name="password_too_short">The password is too short</string>
    <string name="my_notes">My notes</string>
    <string name="no_notes">No notes yet</string>
    <string name="note">Note</string>
    <string name="note_editor">Note editor</string>
    <string name="note_title">Note title</string>
    <string name="note_text">Note text</string>
    <string name="save">Save</string>
    <string name="edit">Edit</string>
    <string name="delete_question">Delete this note?</string>
    <string name="settings">Settings</string>
    <string name="sort_by_title">Sort notes by title</string>
    <string name="delete_all">Delete all notes</string>
</resources>
