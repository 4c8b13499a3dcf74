// What the example app does, restated: which screen each tap leads to.
import {byId, inflate, layOut, string, view} from './views.js';

function decorated(title, content, ...actions) {
  const bar = view('ViewGroup', {id: 'action_bar'}, view('TextView', {text: string(title)}), ...actions);
  const root = view(
    'ViewGroup',
    {id: 'decor_content_parent'},
    view('FrameLayout', {id: 'action_bar_container'}, bar),
    view('FrameLayout', {id: 'android:id/content'}, content),
  );
  return view('FrameLayout', {}, view('LinearLayout', {}, view('FrameLayout', {}, root)));
}

export class NotesApp {
  notes = [];
  stack = []; // the activities, each with a way to draw it
  popup = null;

  constructor() {
    this.signIn();
  }

  get activity() {
    return this.stack.at(-1).name;
  }

  show(popup = null) {
    this.popup = popup;
    this.root = popup ?? this.stack.at(-1).draw();
    layOut(this.root);
  }

  start(name, draw, {finishing = false} = {}) {
    if (finishing) this.stack.pop();
    this.stack.push({name, draw});
    this.show();
  }

  finish() {
    if (this.stack.length > 1) this.stack.pop();
    this.show();
  }

  back() {
    if (this.popup) this.show();
    else this.finish();
  }

  signIn() {
    const form = inflate('activity_sign_in');
    byId(form, 'go').onClick = () => {
      if (byId(form, 'et2').value?.length >= 8) {
        this.start('.NoteListActivity', () => this.list(), {finishing: true});
      }
    };
    this.start('.SignInActivity', () => decorated('app_name', form), {finishing: true});
  }

  list() {
    const page = inflate('activity_note_list');
    byId(page, 'list').children = this.notes.map((note) => {
      const row = inflate('row_note');
      byId(row, 'title').text = note.title;
      row.onClick = () => this.start('.NoteActivity', () => this.note(note));
      return row;
    });
    page.children = page.children.filter((it) => it.id !== 'empty' || !this.notes.length);
    byId(page, 'fab').onClick = () => this.edit({});
    const more = view('ImageView', {description: 'More options', onClick: () => this.menu()});
    return decorated('my_notes', page, more);
  }

  menu() {
    const item = (name, onClick) =>
      view('LinearLayout', {onClick}, view('TextView', {id: 'title', text: string(name)}));
    const items = [item('settings', () => this.settings()), item('sign_out', () => this.signIn())];
    this.show(view('FrameLayout', {}, view('FrameLayout', {}, view('ListView', {}, ...items))));
  }

  note(note) {
    const page = inflate('activity_note');
    byId(page, 'title').text = note.title;
    byId(page, 'body').text = note.text;
    byId(page, 'btn1').onClick = () => this.edit(note);
    byId(page, 'btn2').onClick = () => this.askToDelete(note);
    return decorated('note', page);
  }

  askToDelete(note) {
    const remove = () => {
      this.notes = this.notes.filter((it) => it !== note);
      this.finish();
    };
    const panel = view(
      'LinearLayout',
      {id: 'parentPanel'},
      view('TextView', {id: 'android:id/message', text: string('delete_question')}),
      view('Button', {id: 'android:id/button2', text: 'Cancel', onClick: () => this.show()}),
      view('Button', {id: 'android:id/button1', text: 'OK', onClick: remove}),
    );
    this.show(view('FrameLayout', {}, view('FrameLayout', {id: 'android:id/content'}, panel)));
  }

  edit(note) {
    const form = inflate('activity_note_editor');
    const [title, text] = [byId(form, 'et1'), byId(form, 'et2')];
    [title.value, text.value] = [note.title, note.text];
    byId(form, 'done').onClick = () => {
      Object.assign(note, {title: title.value, text: text.value});
      this.notes = [...new Set([...this.notes, note])];
      this.finish();
    };
    this.start('.NoteEditorActivity', () => decorated('note_editor', form));
  }

  settings() {
    const page = inflate('activity_settings');
    page.children = [inflate('fragment_settings')];
    const sort = byId(page, 'sw1');
    Object.assign(sort, {checked: false, onClick: () => (sort.checked = !sort.checked)});
    byId(page, 'btn1').onClick = () => (this.notes = []);
    this.start('.SettingsActivity', () => decorated('settings', page));
  }
}
